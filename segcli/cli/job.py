"""The files of one `seg segment`, each with its own project's defaults."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from typing import Any

from segcli.cli.config import defaults
from segcli.cli.terminal import Bar, warn
from segcli.errors import SegError
from segcli.io import reading
from segcli.io.reading import shown
from segcli.io.writing import Format
from segcli.markup.languages import is_markup
from segcli.pipeline.choosing import LEGAL_OPTIONS, Document, Input
from segcli.segment import Reflowed, Segment
from segcli.segmenter import Segmenter

Read = Callable[[str], Iterable[Input | None]]


class Job:
    def __init__(
        self, sources: list[str], given: dict[str, Any], encoding: str | None, verbose: bool
    ):
        """`given` has the options of the command line: Segmenter's, and the format."""
        self.sources, self.given, self.encoding, self.verbose = sources, given, encoding, verbose
        sizes = [reading.size(name) for name in sources]
        self.bar = Bar("Cutting", None if None in sizes else sum(filter(None, sizes)))
        self.failed: set[str] = set()
        self.torn = False  # a file failed after some of it was done
        # All now, so that a mistake in one stops the run before any file is changed.
        self.options = {source: self._options(source) for source in sources}

    def results(self, read: Read) -> Iterator[tuple[Segment | Reflowed, Format | None]]:
        """`read` gives the documents of a file."""
        built: dict[str, Any] = {}
        for options, sources in groupby(self.sources, self.options.__getitem__):
            format = (options := dict(options)).pop("format", None)
            options["outline"] = format in ("jsonl", "tree")  # no other format shows it
            if (key := repr(options)) not in built:
                built[key] = _segmenter(options)
            documents = chain.from_iterable(map(read, sources))
            reflow = None if format is None else format == "reflow"
            for result in built[key].results(documents, reflow, self._tell, self._give_up):
                yield result, format

    def say(self, message: str) -> None:
        with self.bar.aside():
            warn(message)

    def fail(self, source: str, message: str, is_begun: bool = False) -> None:
        self.say(message)
        self.failed.add(source)
        self.torn |= is_begun

    def _options(self, source: str) -> dict[str, Any]:
        """A default never overrules what the command line or a file's name implies."""
        values = dict(defaults(source).values)
        unit = "provision" if self.given.keys() & LEGAL_OPTIONS else self.given.get("unit")
        if unit not in (None, "auto", "line", "sentence", values.get("unit")):
            values = {}  # they are for prose
        if "model" in self.given:
            values.pop("unit", None)
        if is_markup(source):
            values.pop("markup", None)
        return values | self.given

    def _tell(self, document: Document) -> None:
        if self.verbose:
            markup = f", markup {document.markup}" if document.markup else ""
            files = "".join(f", defaults from {file}" for file in defaults(document.source).files)
            name = shown(document.source) + ("" if document.id is None else f", id {document.id}")
            language = f", language {document.language}" * (document.unit == "provision")
            self.say(f"{name}: unit {document.unit}{language}{markup}{files}")

    def _give_up(self, source: str, error: SegError) -> None:
        self.fail(source, f"{shown(source)}: {error}", is_begun=True)


def _segmenter(options: dict[str, Any]) -> Any:
    if "server" in options:
        from segcli.server.client import Client

        return Client(**options)
    return Segmenter(**options)
