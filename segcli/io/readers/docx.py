"""A Word document."""

from segcli.io.readers.base import ExtractedText, Reader


def _extract(data: bytes, encoding: str | None) -> ExtractedText:
    from segcli.io.readers.docx_text import extract  # text starts faster without lxml

    return extract(data)


READER = Reader(extract=_extract, extensions=(".docx",), signature=b"PK\x03\x04", is_extracted=True)
