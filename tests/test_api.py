import json
import subprocess
import sys

import pytest
import torch

import segcli
from segcli.training.torch_state import flushes_denormals

DOCUMENT = ["Art. 1º Fica criada a horta.", "Art. 2º Esta Lei entra em\nvigor hoje."]


def test_evaluate_gives_what_the_command_prints(seg, tmp_path, provisions):
    path = tmp_path / "examples.txt"
    path.write_text("\n".join(provisions), "utf-8")
    printed = json.loads(seg("evaluate", path, "-f", "json", "--threshold", 0.9).stdout)
    scores = segcli.evaluate(path, threshold=0.9)
    assert printed == scores.metrics() | {"files": {str(path): scores.metrics()}}
    assert segcli.evaluate([provisions], threshold=0.9).metrics() == scores.metrics()


def test_a_mistake_in_a_document_has_its_place():
    [mistake] = segcli.evaluate([DOCUMENT, ["Art. 1º Fica", "criada a horta."]]).mistakes
    assert (mistake.place, mistake.kind) == ("document 2:2", "missed")


def test_topics_given_as_lists_have_baselines(bare_terms):
    paragraphs = bare_terms.split("\n\n")
    scores = segcli.evaluate([["\n\n".join(paragraphs[:4]), "\n\n".join(paragraphs[4:])]], "topic")
    assert scores.metrics()["cuts"] == 1 and "pk" in scores.metrics() and scores.baselines


def test_finetune_writes_a_model_and_leaves_torch_as_it_was(tmp_path, provisions):
    def state():
        return torch.get_num_threads(), flushes_denormals(), torch.get_rng_state().tolist()

    def interrupt(step, steps):
        assert torch.get_num_threads() == 1
        raise KeyboardInterrupt

    job = [provisions[:12]], tmp_path / "model"
    torch.set_num_threads(3)
    torch.set_flush_denormal(False)
    try:
        before = state()
        with pytest.raises(KeyboardInterrupt):
            segcli.finetune(*job, epochs=1, batch_size=2, progress=interrupt)
        assert state() == before
        with torch.no_grad():
            result = segcli.finetune(*job, epochs=1, batch_size=2)
        assert state() == before
    finally:
        torch.set_num_threads(1)
    assert result.epochs == 1 and "f1" in result.after.metrics()
    assert segcli.evaluate([DOCUMENT], model=tmp_path / "model").metrics()["f1"] == 1


@pytest.mark.parametrize(
    "options", [{"unit": "word"}, {"epochs": 0}, {"arch": "gru"}, {"heading_level": 9}]
)
def test_a_senseless_option_is_refused(tmp_path, options):
    with pytest.raises(segcli.OptionError):
        segcli.finetune([DOCUMENT], tmp_path / "model", **options)


@pytest.mark.parametrize("examples", [[], "missing.txt", [[" "]], DOCUMENT])
def test_no_examples_is_an_error(tmp_path, examples):
    with pytest.raises(segcli.SegError):
        segcli.evaluate(examples)
    with pytest.raises(segcli.SegError):
        segcli.finetune(examples, tmp_path / "model")


def test_neither_name_imports_torch():
    code = "import sys; from segcli import evaluate, finetune; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
