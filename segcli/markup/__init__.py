"""Markup languages: which spans of a text are prose, and where a line of it may break.

Each language is a module with a `MARKUP`, as base.py defines it, and languages.py detects them.
A reflow goes through scanning.py, prose.py, line_breaks.py and rewriting.py, in that order.
"""
