import io

import pytest

from segcli import SegError
from segcli.io.decoding import SAMPLE, TextDecoder


def read(data, encoding=None):
    return "".join(TextDecoder(io.BufferedReader(io.BytesIO(data)), encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "§", "Art. 1º “Ação” – é\r\n", "a ação é nula\n" * 10_000])
def test_usual_encodings_need_no_option(text, encoding):
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("lead", range(4))
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_character_may_straddle_the_first_block(lead, encoding):
    text = "x" * lead + "😀é \n" * SAMPLE
    assert read(("\ufeff" * (encoding != "utf-8") + text).encode(encoding)) == text


def test_untidy_utf8_is_still_utf8():
    text = "\x01\x02 \x03º \x04\x05\n" * 50
    assert read(text.encode()) == text


def test_a_named_encoding_wins_and_drops_the_bom():
    assert read("ação".encode("cp850"), "cp850") == "ação"
    assert read("ação".encode("utf-8-sig"), "utf-8") == "ação"


def test_a_late_byte_that_does_not_fit_is_named():
    with pytest.raises(SegError, match="byte 120000 is not utf-8.*--encoding"):
        read("ação".encode() * 20_000 + b"\xe7 more")


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"%PDF-1.7\n", "-f text"),
        (b"PK\x03\x04\x14\x00", "DOCX"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (bytes(range(256)), "binary"),
    ],
)
def test_other_formats_get_advice(data, advice):
    with pytest.raises(SegError, match=advice):
        read(data)


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
@pytest.mark.parametrize("lead", [0, 9000])
def test_a_legacy_encoding_is_read_wherever_its_first_accent_is(bill, encoding, lead):
    text = "The ferry is late.\n" * lead + bill
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16", "utf-32"])
def test_chinese_needs_no_spaces(encoding):
    text = "我们坐船过河。船夫收了五块钱。" * 2000
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("stray", [b"\xa3", b"\xe9", b"\x81", b"\xe2\x80"])
@pytest.mark.parametrize(
    "text", ["It’s late.", "A ação é nula.", "Größe", "我们坐船过河。", "Паром"]
)
def test_damaged_utf8_is_refused_with_the_offset(mark, text, stray):
    head = f"{mark}{text} Price: ".encode()
    with pytest.raises(SegError, match=f"byte {len(head)} is not"):
        read(head + stray + b"5 each.")


def test_a_stray_byte_long_before_the_first_accent_is_refused():
    with pytest.raises(SegError, match="byte 7 is not UTF-8"):
        read(b"Price: \xa35. " + b"The ferry is late.\n" * 9000 + "O café é bom.".encode())


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Паром отходит от пристани каждое утро в семь часов.", "cp1251"),
        (
            "Prom odpływa z przystani każdego ranka o siódmej, jeśli pogoda się nie zmieni.",
            "cp1250",
        ),
        ("渡し船は毎朝七時に船着き場を出ます。", "cp932"),
    ],
)
def test_another_encoding_is_refused_by_its_name(text, encoding):
    with pytest.raises(SegError, match=f"--encoding {encoding}"):
        read(text.encode(encoding))
