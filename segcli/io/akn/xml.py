"""Spells any text as XML."""

import re

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_FORBIDDEN_SPACE = re.compile("[\x0b\x0c\x1c-\x1f]")
_FORBIDDEN = re.compile("[\x00-\x08\x0e-\x1b\ud800-\udfff\ufffe\uffff]")
_SPECIAL = re.compile('[&<>"\t\n\r\x7f-\x9f]')


def escape(text: str) -> str:
    """Escape a text or an attribute's value. What XML cannot hold at all becomes U+FFFD."""
    text = _FORBIDDEN.sub("\ufffd", _FORBIDDEN_SPACE.sub(" ", text))
    return _SPECIAL.sub(lambda found: _ENTITIES.get(found[0]) or f"&#{ord(found[0])};", text)


def start_tag(tag: str, attributes: dict[str, str | None]) -> str:
    """Return a start tag with those of the attributes that have a value."""
    pairs = (f' {name}="{escape(value)}"' for name, value in attributes.items() if value)
    return f"<{tag}{''.join(pairs)}>"


def element(tag: str, content: str = "", /, **attributes: str | None) -> str:
    """Return an element and a line break. Its content is XML already."""
    start = start_tag(tag, attributes)
    return f"{start}{content}</{tag}>\n" if content else f"{start[:-1]}/>\n"


def container(tag: str, content: str, /, **attributes: str | None) -> str:
    """Return an element whose children start on a line of their own."""
    return element(tag, "\n" + content, **attributes)
