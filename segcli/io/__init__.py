"""Reads documents from files, and writes segments."""
