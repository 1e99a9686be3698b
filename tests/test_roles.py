import json

import pytest

from segcli import OptionError, Segmenter

roles = Segmenter("role")
PHRASES = {
    "tenancy": ["She moved out", "burden of proving", "ordered to repay"],
    "voo": ["voo foi cancelado", "não provou", "julgo procedente"],
    "theft": ["盗走电动", "已构成盗窃罪", "判处拘役"],
}


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("name", PHRASES)
def test_the_parts_of_a_judgment_are_found(judgments, name, flat):
    text = " ".join(judgments[name].split()) if flat else judgments[name]
    segments = roles(text)
    found = [next(s.role for s in segments if phrase in s.text) for phrase in PHRASES[name]]
    assert found == ["fact", "reasoning", "decision"]
    assert "".join(s.text for s in segments).replace(" ", "") == "".join(text.split())


def test_capped_pieces_keep_their_role(judgments):
    whole = roles(text := judgments["tenancy"])
    for piece in (pieces := Segmenter("role", max_length=120)(text)):
        assert piece.role == next(s.role for s in whole if s.start <= piece.start < s.end)
    assert len(pieces) > len(whole)


def test_windows_and_reads_lose_no_change_of_role(judgments):
    text, narrow = judgments["tenancy"] * 5, Segmenter("role", window=16, jobs=1)
    segments = list(narrow.stream([("-", [c for char in text for c in (char, "")])]))
    assert segments == narrow(text) and len(segments) > 5
    assert all(a.role != b.role for a, b in zip(segments, segments[1:], strict=False))


def test_options_that_mean_nothing_are_refused():
    with pytest.raises(OptionError, match="threshold"):
        Segmenter("role", threshold=0.5)
    with pytest.raises(OptionError, match="jsonl"):
        roles.reflow("A.")


def test_corrected_output_is_scored_and_learnt(seg, tmp_path, judgments):
    for name, text in judgments.items():
        (tmp_path / name).write_text(text)
    printed = seg("-u", "role", "-f", "jsonl", *judgments).stdout.decode()
    (tmp_path / "same.jsonl").write_text(printed)
    (tmp_path / "mine.jsonl").write_text(printed.replace('"other"', '"Fact"'))

    def f1(*arguments):
        return json.loads(seg("evaluate", "-u", "role", "-f", "json", *arguments).stdout)["fact"]

    assert seg("finetune", "-u", "role", "mine.jsonl", "-o", "m", "--epochs", 3).returncode == 0
    assert f1("same.jsonl") == 1 and f1("mine.jsonl") < 0.9 < f1("mine.jsonl", "-m", "m")
    assert b"no roles" in seg("evaluate", "-u", "role", "bill.txt").stderr
