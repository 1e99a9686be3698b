import io

import pytest

from segcli import SegError
from segcli.formats.reading import FIRST_BLOCK, decode


def read(data, encoding=None):
    return "".join(decode(io.BufferedReader(io.BytesIO(data)), encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "§", "Art. 1º “Ação” – é\r\n", "a ação é nula\n" * 10_000])
def test_usual_encodings_need_no_option(text, encoding):
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("lead", range(4))
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_character_may_straddle_the_first_block(lead, encoding):
    text = "x" * lead + "😀é \n" * FIRST_BLOCK
    assert read(("\ufeff" * (encoding != "utf-8") + text).encode(encoding)) == text


def test_untidy_utf8_is_still_utf8():
    text = "\x01\x02 \x03º \x04\x05\n" * 50
    assert read(text.encode()) == text


def test_a_named_encoding_wins_and_drops_the_bom():
    assert read("ação".encode("cp850"), "cp850") == "ação"
    assert read("ação".encode("utf-8-sig"), "utf-8") == "ação"


def test_a_late_byte_that_does_not_fit_is_named():
    with pytest.raises(SegError, match="byte 100000 is not utf-8.*--encoding"):
        read(b"word " * 20_000 + b"\xe7 more")


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"%PDF-1.7\n", "pdftotext"),
        (b"PK\x03\x04\x14\x00", "DOCX"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (bytes(range(256)), "binary"),
    ],
)
def test_other_formats_get_advice(data, advice):
    with pytest.raises(SegError, match=advice):
        read(data)


def test_what_is_only_a_mess_as_cp1252_is_refused(seg, bill, judgments):
    for data in (judgments["theft"].encode("gbk"), bill.encode() + b"\xe9"):
        done = seg(stdin=data)
        assert (done.returncode, done.stdout) == (1, b"") and b"--encoding" in done.stderr
