from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from segcli import SegError
from segcli.io.readers import docx_text
from segcli.io.readers.docx_text import extract

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def docx(body, prolog="", **parts):
    data = BytesIO()
    links = "".join(f'<Relationship Type="x/{name}" Target="{name}.xml"/>' for name in parts)
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        document = f"{prolog}<w:document {NAMESPACE}><w:body>{body}</w:body></w:document>"
        archive.writestr("word/document.xml", document)
        archive.writestr("word/_rels/document.xml.rels", f"<Relationships>{links}</Relationships>")
        for name, xml in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {NAMESPACE}>{xml}</w:{name}>")
    return data.getvalue()


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{content}</w:p>"


def item(depth, id=1, mark=""):
    numbering = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{id}"/></w:numPr>'
    return paragraph("" if mark else run("x"), numbering + mark)


def level(depth, format, template):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{format}"/>'
        f'<w:lvlText w:val="{template}"/></w:lvl>'
    )


NUMBERING = f"""<w:abstractNum w:abstractNumId="0">{level(0, "ordinal", "Art. %1")}
    {level(1, "upperRoman", "%2 -")}{level(2, "lowerLetter", "%3)")}{level(3, "bullet", "&#xf0b7;")}
    </w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
    <w:num w:numId="2"><w:abstractNumId w:val="0"/>
    <w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>"""
STYLES = """<w:style w:styleId="A"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
    <w:style w:styleId="B"><w:basedOn w:val="A"/></w:style>"""


def test_automatic_numbering_is_written_out():
    styled = paragraph(run("x"), '<w:pStyle w:val="B"/>')
    deleted = item(0, mark="<w:rPr><w:del/></w:rPr>")
    items = [item(0), item(1), item(1), item(2), item(3), deleted, styled, item(1)]
    items += [item(0, id=2), item(0, id=2), item(0, id=0)]
    text = extract(docx("".join(items), numbering=NUMBERING, styles=STYLES)).text
    labels = ["Art. 1º", "I -", "II -", "a)", "•", "Art. 2º", "I -", "Art. 7º", "Art. 8º"]
    assert text.splitlines() == [*(f"{label} x" for label in labels), "x"]


def test_changes_are_accepted_and_only_what_shows_is_text():
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    content = f"<w:ins>{run('a')}</w:ins><w:del>{run('x')}</w:del>{run('y', '<w:vanish/>')}"
    content += f"{begin}<w:r><w:instrText>REF</w:instrText></w:r>{separate}{run('b')}{end}"
    body = paragraph(content, "<w:rPr><w:del/></w:rPr>") + paragraph(run("c"))
    assert extract(docx(body)).text == "abc\n"


def test_tables_boxes_and_notes_are_kept():
    box = f"<w:txbxContent>{paragraph(run('box'))}</w:txbxContent>"
    choices = (
        f"<AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent>"
    )
    body = paragraph(f'<w:r>{choices}</w:r>{run("a")}<w:r><w:footnoteReference w:id="5"/></w:r>')
    cells = "".join(f"<w:tc>{paragraph(run(text))}</w:tc>" for text in "bc")
    body += f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>"
    notes = f'<w:footnote w:id="5">{paragraph(run("note"))}</w:footnote>'
    data = docx(body, footnotes=notes, header=paragraph(run("head")))
    assert extract(data).text == "a[1]\nbox\nb\tc\n[1] note\n"


def test_strikethrough_is_found():
    runs = run("a", "<w:strike/>") + run("b", '<w:strike w:val="0"/>') + run("c", "<w:dstrike/>")
    assert extract(docx(paragraph(runs))) == ("abc\n", ((0, 1), (2, 3)))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (docx(paragraph(run("a")))[:-30], "damaged"),
        (docx("<w:p>"), "damaged"),
        (docx(paragraph(run("&a;")), prolog='<!DOCTYPE d [<!ENTITY a "b">]>'), "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "encrypted"),
        (docx(" " * 2000), "unpacks to over"),
    ],
    ids=["cut short", "bad XML", "entity", "encrypted", "too large"],
)
def test_a_bad_file_is_refused(monkeypatch, data, message):
    monkeypatch.setattr(docx_text, "MOST_UNPACKED", 1000)
    with pytest.raises(SegError, match=message):
        extract(data)


def test_it_is_known_by_its_content_on_stdin(seg):
    assert (
        seg("-f", "text", stdin=docx(item(0), numbering=NUMBERING)).stdout.decode() == "Art. 1º x\n"
    )
