from zipfile import ZipFile

import pytest

from segcli import read_text
from segcli.errors import SegError
from segcli.io.readers.html_text import extract


@pytest.mark.parametrize(
    "opening", ['<?xml version="1.0"?><html>', '<html xmlns="http://www.w3.org/1999/xhtml">']
)
@pytest.mark.parametrize("tag", ["<title/>", '<script src="a.js" />', "<iframe/>", "<del/>"])
def test_a_self_closed_tag_of_xhtml_ends_there(opening, tag):
    page = f"{opening}{tag}<pre>Art. 1<br/>Art. 2</pre></html>"
    assert extract(page.encode()) == ("Art. 1\nArt. 2\n", ())


def test_a_soft_hyphen_of_a_page_is_not_text():
    assert extract(b"<p>Bundes&shy;gesetz").text == "Bundesgesetz\n"


@pytest.mark.parametrize("page", [b"<script>show()</script>", b"<frameset><frame src=a.html>"])
def test_a_page_that_only_loads_its_text_says_so(page):
    with pytest.raises(SegError, match="no text of its own"):
        extract(page)


def test_a_docx_of_pictures_needs_ocr(tmp_path):
    with ZipFile(tmp_path / "a.docx", "w") as archive:
        archive.writestr("word/document.xml", '<document xmlns="w"><body><p/></body></document>')
        archive.writestr("word/media/image1.png", b"")
    with pytest.raises(SegError, match="needs OCR"):
        read_text(tmp_path / "a.docx")


@pytest.mark.parametrize("name", ["a.pdf", "a.docx"])
def test_an_empty_file_is_called_empty(tmp_path, name):
    (tmp_path / name).touch()
    with pytest.raises(SegError, match="this file is empty"):
        read_text(tmp_path / name)
