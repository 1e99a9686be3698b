import json

import numpy as np
import pytest
import torch
import transformers

from segcli import SegError, Segmenter

TEXTS = ["A Lei de hortas.", "Art de agua e solo.", "O prazo da Lei.", "Sala das escolas.", "Fim."]
TEXT = "\n\n".join(TEXTS)


def probs(model, text=TEXT):
    return [s.confidence for s in Segmenter("topic", model, threshold=0)(text)][1:]


def test_a_pair_classifier_scores_as_it_does_in_transformers(make_bert):
    network, folder = make_bert(transformers.BertForSequenceClassification, num_labels=2)
    pairs = transformers.AutoTokenizer.from_pretrained(folder)(
        TEXTS[:-1], TEXTS[1:], padding=True, return_tensors="pt"
    )
    with torch.no_grad():
        changes = network(**pairs).logits.softmax(-1)[:, 0]
    assert probs(folder) == pytest.approx(changes.tolist(), abs=1e-4)
    across_windows = Segmenter(model=folder, threshold=0, window=2)(TEXT)
    assert [s.confidence for s in across_windows[1:]] == pytest.approx(probs(folder))


def test_an_encoder_cuts_where_the_cosine_is_least(make_bert):
    network, folder = make_bert(transformers.BertModel)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    texts = [*TEXTS, *("Sem " + text for text in TEXTS[:4])]
    with torch.no_grad():
        states = [network(**tokenizer(text, return_tensors="pt"))[0][0] for text in texts]
    vectors = torch.nn.functional.normalize(torch.stack([state.mean(0) for state in states]))
    vectors -= vectors.mean(0)
    sides = [(vectors[:at][-3:].sum(0), vectors[at:][:3].sum(0)) for at in range(1, len(texts))]
    cosines = np.array([torch.cosine_similarity(*pair, dim=0) for pair in sides])
    assert np.argsort(probs(folder, "\n\n".join(texts))).tolist() == np.argsort(-cosines).tolist()
    with pytest.raises(SegError, match="--unit topic"):
        Segmenter(model=folder)


def test_the_majority_wins(make_bert, bare_terms):
    _, folder = make_bert(transformers.BertForSequenceClassification, num_labels=2)
    ours, theirs = ([s.start for s in Segmenter(model=m)(bare_terms)] for m in ("topic", folder))
    assert ours != theirs
    for models, winner in (([folder, "topic", "topic"], ours), ([folder, "topic", folder], theirs)):
        assert [s.start for s in Segmenter(model=models)(bare_terms)] == winner


def test_an_encoder_is_fine_tuned_as_a_pair_classifier(make_bert, seg, tmp_path):
    _, folder = make_bert(transformers.BertModel, initializer_range=0.3)
    (tmp_path / "a.md").write_text("# x\n\nLei\n\nde\n\nArt\n\n" * 10)
    done = seg("finetune", "a.md", "-u", "topic", "--base", folder, "-o", "m", "--lr", 0.01)
    assert done.returncode == 0, done.stderr
    assert json.loads(seg("evaluate", "a.md", "-m", "m", "-f", "json").stdout)["pk"] == 0
    again = transformers.AutoModelForSequenceClassification.from_pretrained(tmp_path / "m")
    assert again.config.id2label == {0: "change", 1: "same"}
