"""Writes laws as Akoma Ntoso 3.0."""
