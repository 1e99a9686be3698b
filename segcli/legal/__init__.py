"""Detects legislation and its language, and finds the structure of its provisions."""
