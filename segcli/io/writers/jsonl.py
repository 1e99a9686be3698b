"""A JSON object for each segment."""

import json
from functools import lru_cache
from json.encoder import encode_basestring as _quoted

from segcli.core.types import Span
from segcli.io.escaping import escape_controls
from segcli.io.writers.base import Writer
from segcli.segment import Segment

_encode = json.JSONEncoder(ensure_ascii=False).encode


class JsonlWriter(Writer):
    """Prints the fields of each segment."""

    shows_outline = True
    shows_tokens = True
    takes_null = True

    def write(self, result: Segment) -> str:
        """Return a segment as a line of JSON."""
        line = as_json(result)
        return (escape_controls(line) if self.style.is_terminal else line) + self.style.end


def as_json(segment: Segment) -> str:
    """Encode a segment field by field, which is three times as fast as encoding a dict."""
    line = f'{{"source": {_quoted(segment.source)}'
    if segment.id is not None:
        line += f', "id": {segment.id if type(segment.id) is int else _encode(segment.id)}'
    line += (
        f', "index": {segment.index}, "start": {segment.start}, "end": {segment.end}'
        f', "text": {_quoted(segment.text)}, "confidence": {_encode_prob(segment.confidence)}'
    )
    if segment.role:
        line += f', "role": "{segment.role}"'
    if segment.section:
        line += f', "section": "{segment.section}"'
    if segment.page:
        line += f', "page": {segment.page}'
    if segment.act is not None:
        line += _act_fields(segment.act, segment.act_type, segment.act_number, segment.act_date)
    if segment.kind:
        path = ", ".join(map(_quoted, segment.path or ()))
        headings = _encode_headings(segment.headings)
        ref = _quoted(segment.ref) if segment.ref else "null"
        line += f', "kind": "{segment.kind}", "path": [{path}], "ref": {ref}'
        line += f', "headings": {headings}'
    elif segment.headings is not None:
        line += f', "headings": {_encode_headings(segment.headings)}'
    if segment.struck is not None:
        line += ', "struck": true' if segment.struck else ', "struck": false'
    if segment.noise is not None:
        line += f', "noise": {_encode_spans(segment.noise)}' if segment.noise else ', "noise": []'
    if segment.tokens is not None:
        line += _token_fields(segment)
    return line + "}"


def _encode_prob(prob: float) -> str:
    """Encode a probability to four places. Most are near 1, and rounding is slow."""
    return "1.0" if 0.99996 < prob <= 1 else str(round(prob, 4))


def _encode_spans(spans: tuple[Span, ...]) -> str:
    """Encode spans as lists of two numbers."""
    return "[" + ", ".join([f"[{start}, {end}]" for start, end in spans]) + "]"


@lru_cache(maxsize=16)  # many segments in a row share them
def _encode_headings(headings: tuple[str, ...] | None) -> str:
    """Encode headings as a list of strings."""
    return "null" if headings is None else "[" + ", ".join(map(_quoted, headings)) + "]"


@lru_cache(maxsize=16)  # all the segments of an act share them
def _act_fields(act: int, act_type: str | None, number: str | None, date: str | None) -> str:
    """Encode the fields of an act, with null for what its title does not say."""
    fields = {"act": act, "act_type": act_type, "act_number": number, "act_date": date}
    return ", " + _encode(fields)[1:-1]


def _token_fields(segment: Segment) -> str:
    """Encode the fields that --labels and --logits add."""
    fields = f', "tokens": {_encode_spans(segment.tokens or ())}'
    if segment.labels is not None:
        fields += f', "labels": {_encode(segment.labels)}'
    if segment.logits is not None:
        rounded = [[float(f"{logit:.6g}") for logit in row] for row in segment.logits]
        fields += f', "logits": {_encode(rounded)}'
    return fields


WRITER = JsonlWriter
