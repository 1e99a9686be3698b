import json
import lzma

from recipes.recognition.__main__ import train
from recipes.recognition.data import FILES, read_sources
from segcli.legal.recognition import is_legislation

LAW = "Art. 1º Fica criada a horta.\nArt. 2º Esta Lei entra em vigor hoje.\n"
PROSE = "A balsa saiu cedo, mas o trem chegou depois. Ficamos no cais.\n"


def test_the_recipe_learns_from_the_sources_that_are_not_left_out(tmp_path):
    for kind, patterns in FILES.items():
        path = tmp_path / patterns[0].replace("*", "a")
        path.parent.mkdir(parents=True, exist_ok=True)
        text = LAW if kind in ("law", "printed") else PROSE
        lines = [json.dumps({"id": name, "lang": "pt", "text": text}) for name in ("in", "out")]
        path.write_bytes(lzma.compress("\n".join(lines).encode()))

    sources, left_out = read_sources(tmp_path, leave_out="/out$")
    assert [record["id"] for record in sources["law"]["clean/a"]] == ["in"]
    assert [record["id"] for record in left_out["law"]["clean/a"]] == ["out"]

    weights = train(sources, steps=600)
    assert is_legislation(LAW, weights)
    assert not is_legislation(PROSE, weights)
