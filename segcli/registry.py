"""The tables of what seg can cut, scan, read and write.

Each entry names a module, which is imported only when it is needed.
To add a unit, a markup language or a format, write its module and add its line here.
"""

from importlib import import_module
from typing import Any

# Each module has a `UNIT`, as in units/base.py.
UNITS = {
    "provision": "segcli.units.provision",
    "sentence": "segcli.units.sentence",
    "line": "segcli.units.line",
    "topic": "segcli.units.topic",
    "role": "segcli.units.role",
}

# Each module has a `MARKUP`.
MARKUPS = {
    "text": "segcli.markup.text",
    "markdown": "segcli.markup.markdown",
    "latex": "segcli.markup.latex",
    "typst": "segcli.markup.typst",
    "rst": "segcli.markup.rst",
    "asciidoc": "segcli.markup.asciidoc",
    "org": "segcli.markup.org",
    "verbatim": "segcli.markup.verbatim",
}

# Each module has a `READER`, as in io/readers/base.py.
READERS = {
    "text": "segcli.io.readers.text",
    "jsonl": "segcli.io.readers.jsonl",
    "pdf": "segcli.io.readers.pdf",
    "docx": "segcli.io.readers.docx",
    "html": "segcli.io.readers.html",
}

# Each module has a `WRITER`, as in io/writers/base.py.
WRITERS = {
    "lines": "segcli.io.writers.lines",
    "jsonl": "segcli.io.writers.jsonl",
    "reflow": "segcli.io.writers.reflow",
    "tree": "segcli.io.writers.tree",
    "csv": "segcli.io.writers.csv",
    "akn": "segcli.io.writers.akn",
    "noise": "segcli.io.writers.noise",
    "text": "segcli.io.writers.text",
}


def entry(table: dict[str, str], name: str, attribute: str) -> Any:
    """Import the module that a table has for `name`, and return its `attribute`."""
    return getattr(import_module(table[name]), attribute)
