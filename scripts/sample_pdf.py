"""Writes tests/data/bill.pdf, a made-up bill of two pages: python -m scripts.sample_pdf"""

from pathlib import Path

HEADER = "CÂMARA MUNICIPAL DE VILA NOVA\nGabinete da Presidência"
PAGES = [
    """PROJETO DE LEI Nº 12, DE 2026

Institui o programa de hortas comunitárias e dá outras providências.

A Câmara Municipal decreta:
Art. 1º Fica instituído o programa de hortas comunitárias nos
terrenos públicos de que trata o art. 4º da Lei nº 1.234, de 5 de
maio de 2001.
Art. 2º São objetivos do programa:
I - oferecer alimentos frescos às escolas da""",
    """rede municipal; e
II - dar uso a terrenos vazios.
Parágrafo único. Os terrenos serão cedidos às associações de mora-
dores por até cinco anos.
Art. 3º Esta Lei entra em vigor na data de sua publicação.""",
]


def drawn(text: str, x: float, y: float, size: int = 12) -> bytes:
    """Return the operators that draw lines of text, with y counted from the page's foot."""
    lines = " T* ".join(f"<{line.encode('cp1252').hex()}> Tj" for line in text.split("\n"))
    return f"BT /F {size} Tf {size + 3} TL {x} {y} Td {lines} ET\n".encode()


def pdf(pages: list[bytes], trailer: bytes = b"") -> bytes:
    """Return a PDF of A4 pages, from the operators of each."""
    kids = b" ".join(b"%d 0 R" % (4 + 2 * index) for index in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [%b] /Count %d /MediaBox [0 0 595 842] >>" % (kids, len(pages)),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    page = b"<< /Type /Page /Parent 2 0 R /Resources << /Font << /F 3 0 R >> >> /Contents %d 0 R >>"
    for content in pages:
        objects.append(page % (len(objects) + 2))
        objects.append(b"<< /Length %d >>\nstream\n%b\nendstream" % (len(content), content))
    data = bytearray(b"%PDF-1.4\n%\0\xe2\xe3\n")  # the comment tells git that it is binary
    table = bytearray(b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1))
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    table += b"trailer\n<< /Size %d /Root 1 0 R %b>>\n" % (len(objects) + 1, trailer)
    return bytes(data + table + b"startxref\n%d\n%%%%EOF\n" % len(data))


def bill() -> bytes:
    """Return the bill. Its header and footer are drawn out of order, as word processors do."""
    pages = []
    for number, text in enumerate(PAGES, 1):
        footer = drawn(f"Página {number} de {len(PAGES)}", 450, 50, size=9)
        pages.append(footer + drawn(text, 72, 720) + drawn(HEADER, 72, 790, size=10))
    return pdf(pages)


if __name__ == "__main__":
    (Path(__file__).parent.parent / "tests/data/bill.pdf").write_bytes(bill())
