"""Failures that a user can fix. Each message is one line that says how."""


class SegError(Exception):
    """A file or a model cannot be used."""


class OptionError(SegError, ValueError):
    """An option has a value that makes no sense."""
