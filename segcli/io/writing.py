"""A segment as a line of text, of JSON, or of a terminal."""

import json
import re
from functools import lru_cache
from json.encoder import encode_basestring as _quoted
from typing import Literal

from segcli.segment import Segment

Format = Literal["lines", "jsonl", "reflow", "tree"]
ExportFormat = Literal["text", "jsonl", "csv", "tsv", "dataset"]

_ENCODE = json.JSONEncoder(ensure_ascii=False).encode
_repeated = lru_cache(maxsize=16)(_ENCODE)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_NO_NEWLINE = "\n\\ No newline at end of file\n"
_BOLD, _DIM, _PLAIN = "\x1b[1m", "\x1b[2m", "\x1b[0m"


def as_json(s: Segment) -> str:
    """Field by field, which is three times as fast as encoding a dict."""
    id = "" if s.id is None else f', "id": {s.id if type(s.id) is int else _ENCODE(s.id)}'
    line = (
        f'{{"source": {_quoted(s.source)}{id}, "index": {s.index}, "start": {s.start}, '
        f'"end": {s.end}, "text": {_quoted(s.text)}, "confidence": {round(s.confidence, 4)}'
    )
    if s.role:
        line += f', "role": "{s.role}"'
    if s.section:
        line += f', "section": "{s.section}"'
        if s.kind:
            path, headings = ", ".join(map(_quoted, s.path or ())), _repeated(s.headings)
            line += f', "kind": "{s.kind}", "path": [{path}], "headings": {headings}'
        line += f', "noise": {_ENCODE(s.noise) if s.noise else "[]"}'
    if s.tokens is not None:
        logits = s.logits and [[float(f"{x:.6g}") for x in row] for row in s.logits]
        details = {"tokens": s.tokens, "labels": s.labels, "logits": logits}
        line += ", " + _ENCODE({k: v for k, v in details.items() if v is not None})[1:-1]
    return line + "}"


def as_diff(name: str, before: str, after: str) -> str:
    """A unified diff that `patch` takes."""
    from difflib import unified_diff

    old, new = (re.findall(r".*\n|.+", text) for text in (before, after))
    name = escape_controls(name) + "\t" * (" " in name)  # the tab says where it ends
    lines = unified_diff(old, new, name, name)
    return "".join(line if line.endswith("\n") else line + _NO_NEWLINE for line in lines)


def escape_controls_in_lines(text: str) -> str:
    return re.sub(r"[^\t\r\n]+|\r(?!\n)", lambda found: escape_controls(found[0]), text)


def escape_controls(text: str) -> str:
    """With control characters spelled out, so that a document cannot drive the terminal."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def as_styled(segment: Segment) -> str:
    """A bold first word and a blank line set a segment apart. Noise is dimmed."""
    text, stretches, position = segment.text, [], 0
    if not segment.text_noise or segment.text_noise[0][0]:
        position = len(text.partition(" ")[0])
        stretches.append(_BOLD + escape_controls(text[:position]) + _PLAIN)
    for start, end in segment.text_noise:
        stretches += [
            escape_controls(text[position:start]),
            _DIM,
            escape_controls(text[start:end]),
            _PLAIN,
        ]
        position = end
    return "".join([*stretches, escape_controls(text[position:]), "\n"])
