"""Stands in for a Segmenter, and has a server do the work."""

import http.client
import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from urllib.parse import urlsplit

from segcli.errors import OptionError, SegError, first_line
from segcli.pipeline.choosing import Document, Input, named_markup
from segcli.pipeline.plan import Failure
from segcli.segment import Reflowed, Segment
from segcli.server import LIMIT

SERVERS_OWN = "model", "tokenizer", "batch_size", "jobs"
PATIENCE = 600  # seconds


class Client:
    """It uses no proxy and follows no redirect, so the text goes only where it was sent."""

    def __init__(self, server: str, device: str, outline: bool, **options: Any):
        if device != "auto" or options.keys() & SERVERS_OWN:
            raise OptionError(
                "the server chooses the model and how it runs; give those to seg serve"
            )
        self.server, self.options = server, options
        try:
            url = urlsplit(server if "://" in server else f"http://{server}")
            kinds = {"http": http.client.HTTPConnection, "https": http.client.HTTPSConnection}
            if not url.hostname or url.username:
                raise ValueError
            self.connection = kinds[url.scheme](url.hostname, url.port, timeout=PATIENCE)
        except (KeyError, ValueError, http.client.InvalidURL):
            raise OptionError("--server takes a URL such as http://127.0.0.1:8384") from None
        self.path = url.path.rstrip("/") + "/segment"

    def results(
        self,
        documents: Iterable[Input | None],
        reflow: bool | None,
        tell: Callable[[Document], object],
        fail: Failure,
    ) -> Iterator[Segment | Reflowed]:
        format = "auto" if reflow is None else "reflow" if reflow else "jsonl"
        for source, chunks, id in filter(None, documents):
            text, markup = _whole(chunks), named_markup(source, self.options.get("markup", "auto"))
            if text is None:
                fail(source, SegError("too long for a server; split it, or leave out --server"))
                continue
            status, reply = self._post(
                self.options | {"text": text, "format": format, "markup": markup}
            )
            if status != 200:
                fail(source, SegError(f"the server says: {reply['error']}"))
                continue
            chosen = (
                reply["unit"],
                reply.get("markup"),
                "text" in reply,
                reply.get("language", "pt"),
            )
            tell(Document(source, (), id, *chosen, None))
            if "text" in reply:
                yield Reflowed(source, text, reply["text"], True)
            for record in reply.get("segments", ()):
                fields: dict[str, Any] = {key: _frozen(value) for key, value in record.items()}
                fields.update(source=source, id=id)
                yield Segment(**fields)

    def _post(self, request: dict[str, Any]) -> tuple[int, Any]:
        body = json.dumps(request, ensure_ascii=False).encode("utf-8", "backslashreplace")
        if len(body) > LIMIT:
            return 413, {"error": "it is too long; split it, or leave out --server"}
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
        return response.status, reply


def _whole(chunks: Iterable[str]) -> str | None:
    held, size = [], 0
    for chunk in chunks:
        held.append(chunk)
        if (size := size + len(chunk)) > LIMIT:
            return None
    return "".join(held)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
