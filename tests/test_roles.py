import json

import pytest

from segcli import OptionError, Segmenter
from segcli.io.writers.base import Style
from segcli.io.writers.lines import LinesWriter

roles = Segmenter("role")
PHRASES = {
    "tenancy": ["She moved out", "burden of proving", "ordered to repay"],
    "voo": ["voo foi cancelado", "não provou", "julgo procedente"],
    "theft": ["盗走电动", "已构成盗窃罪", "判处拘役"],
}
BRAZILIAN = {
    "criminal": [
        ("fact", "A Promotoria acusa o réu de ter vendido uma bicicleta que sabia ser furtada."),
        ("fact", "Ouvidas duas testemunhas, a defesa pediu a absolvição. É o breve relato."),
        ("reasoning", "Decido. O auto de exibição e os depoimentos demonstram a venda."),
        ("reasoning", "O preço irrisório revela que o réu conhecia a origem do bem."),
        ("decision", "Por todo o exposto, condeno o réu nas penas do art. 180 do Código Penal."),
        ("decision", "Ele é primário, e nada pesa contra si, de modo que parto de um ano."),
        ("decision", "Sem outras causas a considerar, essa é a pena final, em regime aberto."),
        ("decision", "Com o trânsito, comunique-se ao Tribunal Regional Eleitoral."),
    ],
    "unannounced": [
        ("fact", "O autor pede a devolução do sinal que pagou por um terreno nunca entregue."),
        ("fact", "Citada, a vendedora culpou a prefeitura pela demora. É o relatório."),
        ("reasoning", "A demora da licença é risco do negócio, e não afasta a mora."),
        ("reasoning", "Os recibos provam o pagamento, que a ré não impugnou."),
        ("decision", "Sendo esse o quadro, condeno a vendedora a devolver o sinal."),
        ("decision", "Custas pela ré. Publique-se e intimem-se."),
    ],
    "appeal": [
        ("fact", "Trata-se de apelação do condomínio contra sentença que assim concluiu:"),
        ("fact", "“Ante o exposto, julgo improcedente o pedido de cobrança das cotas.”"),
        ("fact", "O apelante insiste em que a dívida acompanha o imóvel. É o relatório."),
        ("reasoning", "A obrigação é propter rem, e por ela responde o adquirente da unidade."),
        ("reasoning", "Não importa, portanto, que as cotas sejam anteriores à compra."),
        ("decision", "Pelo exposto, dou provimento à apelação, invertida a sucumbência."),
    ],
}


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("name", PHRASES)
def test_the_parts_of_a_judgment_are_found(judgments, name, flat):
    text = " ".join(judgments[name].split()) if flat else judgments[name]
    segments = roles(text)
    found = [next(s.role for s in segments if phrase in s.text) for phrase in PHRASES[name]]
    assert found == ["fact", "reasoning", "decision"]
    assert "".join(s.text for s in segments).replace(" ", "") == "".join(text.split())


@pytest.mark.parametrize("layout", [str, str.lower, str.upper, lambda text: " ".join(text.split())])
@pytest.mark.parametrize("name", BRAZILIAN)
def test_a_brazilian_judgment_has_a_report_grounds_and_an_operative_part(name, layout):
    segments = roles(layout("\n".join(text for _, text in BRAZILIAN[name])))
    for role, text in BRAZILIAN[name]:
        assert [s.role for s in segments if layout(text[-40:]) in s.text] == [role], text


def test_sentences_are_told_apart_where_line_breaks_were_dropped():
    segments = roles("".join(text for _, text in BRAZILIAN["criminal"]))
    assert [s.role for s in segments] == ["fact", "reasoning", "decision"]
    assert segments[2].text.startswith("Por todo o exposto")


def test_only_the_roles_asked_for_are_kept(seg, tmp_path, judgments):
    text = judgments["voo"]
    (tmp_path / "voo.txt").write_text(text)
    wanted = [s.text for s in roles(text) if s.role in ("fact", "decision")]
    assert [s.text for s in Segmenter(roles=["fact", "decision"])(text)] == wanted
    printed = seg("--role", "fact", "--role", "decision", "voo.txt").stdout
    assert printed.decode().splitlines() == wanted
    assert seg("--role", "fact", "voo.txt", "-o", "voo.txt").returncode == 2
    with pytest.raises(OptionError, match="not sentence"):
        Segmenter("sentence", roles=["fact"])


def test_a_terminal_shows_the_role(judgments):
    segment = Segmenter(roles=["decision"])(judgments["voo"])[0]
    assert LinesWriter(Style(is_terminal=True)).write(segment) == f"[decision] {segment.text}\n"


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
