"""Each bundled model stays above a floor on a small sample, and bad settings fall under it.

The texts in samples/ were written for this project and are model-labelled. No model is trained on
them. They catch regressions; the model card has the accuracy on real text.

Precision and recall have a floor each, since a bad threshold can trade one for the other and
leave F1 as it was. A floor allows two or three more mistakes than the model makes (one for topics).
"""

from pathlib import Path

import pytest

SAMPLES = Path(__file__).parent / "samples"
FILES = {
    "provision": SAMPLES / "provision.txt",
    "sentence": SAMPLES / "sentence.txt",
    "line": SAMPLES / "line.md",
    "topic": SAMPLES / "topic.jsonl",
    "role": SAMPLES / "role.jsonl",
}
FLOORS = {
    "provision": {"precision": 0.89, "recall": 0.93, "noise_precision": 0.95, "noise_recall": 0.95},
    "sentence": {"precision": 0.90, "recall": 0.94},
    "line": {"precision": 0.95, "recall": 0.79},
    "topic": {"precision": 0.88, "recall": 0.71},
    "role": {"fact": 0.90, "reasoning": 0.93, "decision": 0.93},  # each is an F1 by characters
}


@pytest.fixture
def under_floor(evaluate):
    """Return a function that scores a unit's sample and gives the metrics that are too low."""

    def run(unit, *options):
        metrics = evaluate(FILES[unit], "-u", unit, *options)
        floors = FLOORS[unit]
        return {name: metrics[name] for name in floors if metrics[name] < floors[name]}

    return run


@pytest.mark.parametrize("unit", FLOORS)
def test_the_defaults_reach_the_floor(under_floor, unit):
    assert under_floor(unit) == {}


def test_the_bundled_bert_reaches_the_floor_in_portuguese(evaluate, tmp_path):
    portuguese = FILES["provision"].read_text("utf-8").split("\n\n")[:2]
    (tmp_path / "bills.txt").write_text("\n\n".join(portuguese), "utf-8")
    metrics = evaluate("bills.txt", "-m", "provision-bert")
    assert metrics["f1"] >= 0.96
    assert metrics["noise_precision"] >= 0.95
    assert metrics["noise_recall"] >= 0.70


@pytest.mark.parametrize(
    ("unit", "threshold"), [("provision", 0.05), ("sentence", 0.05), ("line", 0.1), ("topic", 0.1)]
)
def test_a_low_threshold_falls_under_the_floor(under_floor, unit, threshold):
    assert "precision" in under_floor(unit, "--threshold", threshold)


@pytest.mark.parametrize(
    ("unit", "threshold"), [("provision", 0.99), ("sentence", 0.98), ("line", 0.8), ("topic", 0.9)]
)
def test_a_high_threshold_falls_under_the_floor(under_floor, unit, threshold):
    assert "recall" in under_floor(unit, "--threshold", threshold)


def test_roles_with_a_tiny_window_fall_under_the_floor(under_floor):
    assert under_floor("role", "--window", 2).keys() == FLOORS["role"].keys()
