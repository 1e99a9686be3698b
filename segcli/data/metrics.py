"""Counts of where a segmenter and the examples agree, and the figures from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from segcli.core.labels import ROLES
from segcli.core.text import collapse_spaces
from segcli.core.types import Span
from segcli.data import topic_metrics as topics
from segcli.data.example import Example, ink
from segcli.segment import Segment
from segcli.segmenter import Segmenter

CONTEXT = 50


class Mistake(NamedTuple):
    place: str
    kind: str  # a cut that is "missed", or "extra"; or a role, such as "fact as reasoning"
    before: str
    after: str


@dataclass
class Scorer:
    """Cuts are counted one by one, and noise by its characters."""

    counts: Counter[str] = field(default_factory=Counter)
    mistakes: list[Mistake] = field(default_factory=list)

    def __add__(self, other: "Scorer") -> "Scorer":
        return Scorer(self.counts + other.counts, self.mistakes + other.mistakes)

    def metrics(self) -> dict[str, float]:
        c = self.counts
        if c["characters"]:
            each: dict[str, float] = {
                r: _share(2 * c[f"hit {r}"], c[f"found {r}"] + c[f"gold {r}"]) for r in ROLES[1:]
            }
            return {"documents": c["documents"], **each, "f1": fmean(each.values())}
        figures = {
            "documents": c["documents"],
            "cuts": c["gold"],
            "precision": _share(c["hit"], c["found"], empty=not c["gold"]),
            "recall": _share(c["hit"], c["gold"]),
            "f1": _share(2 * c["hit"], c["found"] + c["gold"]),
        }
        if c["noise_gold"]:
            figures["noise_precision"] = _share(c["noise_hit"], c["noise_found"], empty=False)
            figures["noise_recall"] = _share(c["noise_hit"], c["noise_gold"])
        if c["gaps"]:
            figures |= {name: c[name] / max(c["measured"], 1) for name in ("pk", "window_diff")}
            figures["accuracy"] = c["agreed"] / c["gaps"]
        return figures


def _share(part: int, whole: int, empty: bool = True) -> float:
    return part / whole if whole else float(empty)


def evaluate(segmenter: Segmenter, examples: Iterable[Example], flat: bool = False) -> Scorer:
    """`flat` shows the model each text with no line breaks."""
    tally, examples = Scorer(), list(examples)
    texts = [collapse_spaces(example.text) if flat else example.text for example in examples]
    found: list[list[Segment]] = [[] for _ in texts]
    for segment in segmenter.stream((str(n), [text]) for n, text in enumerate(texts)):
        found[int(segment.source)].append(segment)
    for example, text, segments in zip(examples, texts, found, strict=True):
        spans = [span for segment in segments for span in segment.noise or ()]
        roles = tuple(segment.role for segment in segments if segment.role)
        answer = Example(text, [segment.start for segment in segments], spans, roles=roles)
        if roles:
            _compare_roles(example, answer, tally)
        else:
            compare(example, answer, tally, segmenter.unit == "topic")
    return tally


def topic_baselines(examples: Iterable[Example]) -> dict[str, Scorer]:
    tallies, rng = defaultdict[str, Scorer](Scorer), Random(0)
    for example in examples:
        for name, cuts in topics.baselines(example, rng).items():
            compare(example, Example(example.text, cuts), tallies[name], is_topical=True)
    return tallies


def _mask(places: np.ndarray, spans: Iterable[Span]) -> np.ndarray:
    mask = np.zeros(len(places), bool)
    for start, end in places.searchsorted(np.array(list(spans), int).reshape(-1, 2)):
        mask[start:end] = True
    return mask


def _cuts(places: np.ndarray, starts: list[int]) -> np.ndarray:
    mask = np.zeros(len(places) + 1, bool)
    mask[places.searchsorted(starts)] = True
    mask[0] = False  # a document's start is no cut
    return mask[:-1]


def compare(truth: Example, answer: Example, tally: Scorer, is_topical: bool = False) -> None:
    own, seen = ink(truth.text), ink(answer.text)
    labelled = own < (len(truth.text) if truth.until is None else truth.until)
    noise, optional = _mask(own, truth.noise or []), _mask(own, truth.optional)
    gold = _cuts(own, truth.cuts()) & labelled
    found = _cuts(seen, answer.starts) & labelled & (gold | ~(optional | noise))
    masks = {"gold": gold, "found": found, "hit": gold & found}
    if truth.noise is not None:
        marked = _mask(seen, answer.noise or []) & labelled & (noise | ~optional)
        masks |= {
            "noise_gold": noise & labelled,
            "noise_found": marked,
            "noise_hit": marked & noise,
        }
    tally.counts.update({name: int(mask.sum()) for name, mask in masks.items()}, documents=1)
    if is_topical:  # a cut inside a paragraph counts as one at its end
        starts = own.searchsorted(topics.paragraph_starts(truth))
        flags = (np.diff(cuts.cumsum()[starts], prepend=0) > 0 for cuts in (gold, found))
        tally.counts.update(topics.counts(*flags))
    kinds = np.where(gold[gold != found], "missed", "extra")
    tally.mistakes += _mistakes(truth, own[gold != found].tolist(), kinds.tolist())


def _compare_roles(truth: Example, answer: Example, tally: Scorer) -> None:
    """By characters."""
    own = ink(truth.text)
    gold, found = (
        np.array(side.roles)[np.searchsorted(side.starts, places, "right").clip(1) - 1]
        for side, places in ((truth, own), (answer, ink(answer.text)))
    )
    for name, roles in (("gold", gold), ("found", found), ("hit", gold[gold == found])):
        tally.counts.update({f"{name} {role}": int((roles == role).sum()) for role in ROLES})
    tally.counts.update(documents=1, characters=len(gold), gold=len(truth.starts))
    verdicts = np.where(gold == found, "", np.char.add(np.char.add(gold, " as "), found))
    firsts = np.flatnonzero((verdicts != np.append("", verdicts[:-1])) & (verdicts != ""))
    tally.mistakes += _mistakes(truth, own[firsts].tolist(), verdicts[firsts].tolist())


def _mistakes(truth: Example, offsets: list[int], kinds: list[str]) -> Iterator[Mistake]:
    for at, kind in zip(offsets, kinds, strict=True):
        before = collapse_spaces(truth.text[max(0, at - 8 * CONTEXT) : at])[-CONTEXT:]
        after = collapse_spaces(truth.text[at : at + 8 * CONTEXT])[:CONTEXT]
        yield Mistake(truth.place(at), kind, before, after)
