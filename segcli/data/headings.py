"""Documents with headings as examples of topics: Markdown, and TopicalChange's JSON."""

import json
import re
from collections import Counter
from itertools import groupby
from typing import Any, TypeGuard

import pyromark

from segcli.core.text import BLANK_LINE
from segcli.data.example import Example
from segcli.errors import SegError, first_line

_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_YAML_STYLE_METADATA_BLOCKS)
_FRONT_MATTER = 0  # as a level of heading


def from_markdown(text: str, level: int | None, source: str) -> Example:
    """With no `level`, the first that has two headings, since a lone one is the title."""
    data = re.sub(r"\r\n?", "\n", text).encode()
    found = list(_headings(data.decode()))
    depths = Counter(depth for depth, _, _ in found if depth != _FRONT_MATTER)
    level = level or min((depth for depth in depths if depths[depth] > 1), default=6)
    topics, heading, at = [], "", 0
    for depth, start, end in [*found, (_FRONT_MATTER, len(data), len(data))]:
        if depth <= level:
            body = data[at:start].decode().strip()
            topics.append((heading, BLANK_LINE.split(body) if body else []))
            name = data[start:end].decode().partition("\n")[0].strip("# \t")
            heading, at = "" if depth == _FRONT_MATTER else name, end
    return Example.from_topics(topics, source)


def _headings(text: str) -> list[tuple[int, int, int]]:
    """The level and the bytes of each that is not in a quotation or a list."""
    found, depth = [], 0
    events: Any = _PARSER.events_with_range(text)
    for event, place in events:
        block = event.get("Start") if isinstance(event, dict) else None
        if not depth and isinstance(block, dict) and block.keys() & {"Heading", "MetadataBlock"}:
            level = int(block["Heading"]["level"][1]) if "Heading" in block else _FRONT_MATTER
            found.append((level, place["start"], place["end"]))
        depth += isinstance(event, dict) and ("Start" in event) - ("End" in event)
    return found


def from_sections(text: str, level: int | None, source: str) -> Example | None:
    """None if it is not one JSON value with a list of `{"text": ..., "section": [...]}`."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        if re.match(r"\s*\{.*\}\s*[\r\n]", text):  # JSONL
            return None
        raise SegError(f"{source}: not whole JSON: {first_line(error)}") from None
    lists = value.values() if isinstance(value, dict) else [value]
    if not (fitting := [items for items in lists if _are_paragraphs(items)]):
        return None
    # Its files list the paragraphs once for each level of heading.
    named = value.get(f"level{level or 1}_headings") if isinstance(value, dict) else None
    paths = [
        _path(item, level or 1, source)
        for item in (named if _are_paragraphs(named) else fitting[0])
    ]
    topics = [
        (path[-1] if path else "", [text for _, text in same if text])
        for path, same in groupby(paths, lambda pair: pair[0])
    ]
    return Example.from_topics(topics, source)


def _are_paragraphs(items: Any) -> TypeGuard[list[Any]]:
    first = items[0] if isinstance(items, list) and items else None
    return isinstance(first, dict) and "section" in first


def _path(item: Any, level: int, source: str) -> tuple[list[str], str]:
    if not isinstance(item, dict) or not isinstance(item.get("text"), str):
        raise SegError(f'{source}: give each paragraph as {{"text": ..., "section": [...]}}')
    section = item.get("section") or []
    names = section if isinstance(section, list) else [section]
    return [str(name) for name in names[:level] if name], item["text"].strip()
