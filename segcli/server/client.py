"""Stands in for a Segmenter, and has a server do the work."""

import http.client
import json
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import urlsplit

from segcli.core.pause import PAUSE, Chunks, Pause
from segcli.document import Document, Ended, Event, Failed, Input, Started, TextStream, Warned
from segcli.errors import OptionError, SegError, first_line
from segcli.options import AUTO, Access, specs_for
from segcli.segment import Reflowed, Segment
from segcli.server import LIMIT
from segcli.units.choice import named_markup

TIMEOUT_SECONDS = 600
_TOO_LONG = "too long for a server; split it, or leave out --server"
_FORMATS = {None: "auto", True: "reflow", False: "jsonl"}  # by whether a reflow is asked for


class Client:
    """It uses no proxy and follows no redirect, so the text goes only where it was sent."""

    def __init__(self, server: str, options: dict[str, Any]):
        self.server = server
        self.options = {name: value for name, value in options.items() if value != AUTO}
        if self.options.keys() - specs_for(Access.REQUEST).keys():
            raise OptionError(
                "the server chooses the model and how it runs; give those to seg serve"
            )
        try:
            url = urlsplit(server if "://" in server else f"http://{server}")
            kinds = {"http": http.client.HTTPConnection, "https": http.client.HTTPSConnection}
            if not url.hostname or url.username:
                raise ValueError
            self.connection = kinds[url.scheme](url.hostname, url.port, timeout=TIMEOUT_SECONDS)
        except (KeyError, ValueError, http.client.InvalidURL):
            raise OptionError("--server takes a URL such as http://127.0.0.1:8384") from None
        self.path = url.path.rstrip("/") + "/segment"

    def events(
        self, inputs: Iterable[Input | Failed | Pause], is_reflow: bool | None
    ) -> Iterator[Event]:
        """Yield what `Segmenter.events` would, with a request for each document."""
        for given in inputs:
            if not isinstance(given, Input):
                yield given
                continue
            try:
                body = self._request(given, is_reflow)
            except SegError as error:
                yield Failed(given.source, error)
                continue
            reply = self._post(body)
            if "error" in reply:
                yield Failed(given.source, SegError(f"the server says: {reply['error']}"))
            else:
                yield from _events(given, reply)

    def _request(self, given: Input, is_reflow: bool | None) -> bytes:
        """Return the body of the request for a document."""
        markup = named_markup(given, self.options.get("markup", AUTO))
        fields: dict[str, Any] = {
            "text": _whole(given.chunks),
            "format": _FORMATS[is_reflow],
            "markup": markup,
        }
        if given.struck:
            fields["struck"] = given.struck
        body = json.dumps(self.options | fields, ensure_ascii=False).encode(
            errors="backslashreplace"
        )
        if len(body) > LIMIT:
            raise SegError(_TOO_LONG)
        return body

    def _post(self, body: bytes) -> dict[str, Any]:
        """Send a request, and return the reply, which has results or an error."""
        try:
            self.connection.request("POST", self.path, body, {"Content-Type": "application/json"})
            response = self.connection.getresponse()
            reply = json.loads(response.read())
            if not reply.keys() & ({"segments", "text"} if response.status == 200 else {"error"}):
                raise ValueError
        except OSError as error:
            cause = error.strerror or first_line(error)
            raise SegError(f"{self.server}: {cause}; is seg serve running there?") from None
        except (ValueError, AttributeError, http.client.HTTPException):
            raise SegError(f"{self.server} does not answer as seg serve does") from None
        finally:
            self.connection.close()  # the server drops one that is idle
        return reply


def _events(given: Input, reply: dict[str, Any]) -> Iterator[Event]:
    """Turn a server's reply into the events of its document."""
    document = Document(
        source=given.source,
        id=given.id,
        text=TextStream(()),
        unit=reply["unit"],
        is_reflow="text" in reply,
        markup=reply.get("markup"),
        language=reply.get("language"),
    )
    yield Started(document)
    if document.is_reflow:
        yield Reflowed(reply["text"])
    for record in reply.get("segments", ()):
        fields: dict[str, Any] = {key: _as_tuples(value) for key, value in record.items()}
        fields.update(source=given.source, id=given.id)
        yield Segment(**fields)
    for message in reply.get("warnings", ()):
        yield Warned(given.source, message)
    yield Ended(given.source)


def _whole(chunks: Chunks) -> str:
    """Join a document's chunks, and stop as soon as it is too long to send."""
    held = []
    size = 0
    for chunk in chunks:
        if chunk is not PAUSE:
            held.append(chunk)
            size += len(chunk)
        if size > LIMIT:
            raise SegError(_TOO_LONG)
    return "".join(held)


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
