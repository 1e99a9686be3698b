"""Answers a request, whichever way it came."""

import json
import math
import re
import time
from typing import Any

import regex

from segcli.core.segment import Reflowed, Segment
from segcli.core.windows import shift_in_tokens
from segcli.errors import OptionError, SegError
from segcli.formats.writing import as_json
from segcli.legal.sections import compile_pattern
from segcli.models.finding import load
from segcli.models.folder import ABROAD
from segcli.models.runner import Model
from segcli.pipeline.choosing import Document
from segcli.segmenter import THREADS_PAY, Segmenter
from segcli.server import LIMIT
from segcli.server.schema import Request

DETAILED_LIMIT = 2**20  # characters, where the reply has an entry for each token
MOST_OVERLAP = 8  # windows that read one token
PATTERN_SECONDS, MOST_REPEATS = 1.0, 10_000


class TooLarge(SegError):
    """A request is past a limit of size."""


class Service:
    """`model` takes the place of the bundled one of its unit."""

    def __init__(self, model: Model | None = None):
        self.model = model
        for name in ("provision", ABROAD, "sentence", "line", "topic", "role"):
            load(name)

    def answer(self, request: Request) -> dict[str, Any]:
        is_detailed = request.labels or request.logits
        if len(request.text) > (most := DETAILED_LIMIT if is_detailed else LIMIT):
            raise TooLarge(f"the text has over {most:,} characters; split it, or run seg on it")
        if is_detailed and request.format in ("lines", "reflow"):
            raise OptionError("labels and logits can only go with the format jsonl")
        if re.search("[\ud800-\udfff]", request.text):
            raise OptionError("the text has half of a surrogate pair")
        told: list[Document] = []
        reflow = (
            None if request.format == "auto" and not is_detailed else request.format == "reflow"
        )
        results = list(
            self._segmenter(request).results([("-", [request.text])], reflow, told.append)
        )
        [document] = told
        reply: dict[str, Any] = {"unit": document.unit}
        reply |= {"markup": document.markup} if document.markup else {}
        reply |= {"language": document.language} if document.unit == "provision" else {}
        segments = [result for result in results if isinstance(result, Segment)]
        if document.reflow:
            return reply | {"text": "".join(r.after for r in results if isinstance(r, Reflowed))}
        if request.format == "lines":
            return reply | {"text": "".join(segment.text + "\n" for segment in segments)}
        return reply | {"segments": json.loads(f"[{','.join(map(as_json, segments))}]")}

    def _segmenter(self, request: Request) -> Segmenter:
        options = request.model_dump(exclude={"text", "format"})
        if pattern := request.justification_pattern:
            options["justification_pattern"] = _TimedPattern(pattern)
        model = self.model
        if model and request.unit not in ("auto", model.config.unit):
            model = model if model.config.suits_any_unit else None
        if request.shift is not None:
            own = (model or load("provision")).config
            window = min(request.window or own.window, own.max_window or math.inf)
            if shift_in_tokens(request.shift, int(window)) * MOST_OVERLAP < window:
                raise OptionError(f"here shift must be at least 1/{MOST_OVERLAP} of the window")
        return Segmenter(
            model=model, jobs=1 if len(request.text) < THREADS_PAY else None, **options
        )


class _TimedPattern:
    """A client's regular expression could otherwise hold a thread for ever."""

    def __init__(self, pattern: str):
        counts = re.findall(r"\{\s*(\d{1,9})", pattern)
        if math.prod(max(int(count), 1) for count in counts) > MOST_REPEATS:
            raise OptionError("the justification pattern repeats too much")
        checked = compile_pattern(pattern).pattern  # the same syntax as without a server
        try:
            self.pattern = regex.compile(checked, regex.MULTILINE, cache_pattern=False)
        except (regex.error, OverflowError, RecursionError):
            raise OptionError("a server cannot time this justification pattern") from None
        self.left = PATTERN_SECONDS

    def search(self, text: str) -> Any:
        began = time.thread_time()
        try:
            return self.pattern.search(text, timeout=max(self.left, 1e-6), concurrent=True)
        except TimeoutError:
            raise OptionError("the justification pattern takes too long; simplify it") from None
        finally:
            self.left += 1e-4 - (time.thread_time() - began)  # a long text earns more time
