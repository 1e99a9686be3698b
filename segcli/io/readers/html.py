"""A web page."""

from segcli.io.readers.base import ExtractedText, Reader


def _extract(data: bytes, encoding: str | None) -> ExtractedText:
    from segcli.io.readers.html_text import extract  # text starts faster without its parser

    return extract(data, encoding)


READER = Reader(extract=_extract, extensions=(".html", ".htm", ".xhtml"), is_extracted=True)
