"""An endless supply of labelled sentences: people's labels, and guesses at plain text."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

from recipes.corpus import CorpusRecord, manuals, read
from recipes.sentence.guessing import LABEL, WeakLabeller
from recipes.sentence.variety import varied
from segcli.data.records import from_corpus
from segcli.training import layouts
from segcli.training.parts import CUT, EITHER, TEXT, Part, Parts, from_example

UNLABELLED = [
    "provision/clean/*.train.*",
    "role/*/*.train.*",
    "topic/tos.train.*",
    "line/[cdgs]*.train.*",
]
# The treebanks of these have no train file, or a very small one.
SCARCE = "de-gsd", "es-gsd", "fr-gsd", "pt-porttinari", "zh-gsdsimp", "it-markit"
LABELLED_SHARE = 0.36
MOST = 3_000_000  # characters of one source


def is_dev(record: CorpusRecord) -> bool:
    """Return whether a record is in the quarter that is held out."""
    return zlib.crc32(record["id"].encode()) % 4 == 0


class Source:
    def __init__(self, lang: str, documents: list[Parts]):
        self.lang, self.parts = lang[:2], [part for document in documents for part in document]
        self.weight = sum(len(part.text) for part in self.parts) ** 0.5 / (1 + (lang == "en") / 2)

    def excerpt(self, rng: Random) -> Parts:
        """Return a random run of parts, widened to the nearest cuts."""
        start = rng.randrange(len(self.parts))
        while start and self.parts[start].first != CUT:
            start -= 1
        end = start + rng.randint(2, 16)
        while end < min(len(self.parts), start + 40) and self.parts[end].first != CUT:
            end += 1
        return self.parts[start:end]


class SentenceSampler:
    def __init__(self, corpus: Path, docs: Path, hold_out: bool = False):
        general = read(corpus, "sentence/general/*.train.*") + [
            [record for record in file if not (hold_out and is_dev(record))]
            for name in SCARCE
            for file in read(corpus, f"sentence/general/{name}.dev.*")
        ]
        legal = read(corpus, "sentence/legal/*.train.*")
        self.general, self.legal = (
            [Source(file[0]["lang"], list(map(_labelled, file))) for file in files]
            for files in (general, legal)
        )

        plain = [file for pattern in UNLABELLED for file in read(corpus, pattern)]
        plain = [_some(file) for file in [*plain, *manuals(docs)]]
        texts = defaultdict(list)
        for record in (record for file in plain + general + legal for record in file):
            texts[record["lang"]].append(record["text"])
        labellers = {lang: WeakLabeller(same) for lang, same in texts.items()}
        self.guessed = [
            Source(file[0]["lang"], [labellers[r["lang"]](r["text"]) for r in file])
            for file in plain
        ]

    def __call__(self, rng: Random) -> Iterator[Parts]:
        while True:
            kinds = [self.general, self.legal, self.guessed]
            shares = [LABELLED_SHARE * 0.65, LABELLED_SHARE * 0.35, 1 - LABELLED_SHARE]
            [sources] = rng.choices(kinds, shares)
            [source] = rng.choices(sources, [source.weight for source in sources])
            parts, draw = varied(source.excerpt(rng), source.lang, rng), rng.random()
            parts = layouts.damaged(parts, rng) if rng.random() < 0.4 else parts
            if sources is self.legal and draw < 0.75:
                yield parts  # as published, which may be wrapped already
            elif sources is self.general:
                yield layouts.flat(parts) if draw < 0.7 else _laid_out(_grouped(parts, rng), rng)
            else:
                yield _run_on(parts) if draw > 0.6 else _laid_out(parts, rng)


def _some(file: list[CorpusRecord]) -> list[CorpusRecord]:
    return file[:: sum(len(record["text"]) for record in file) // MOST + 1]


def _labelled(record: CorpusRecord) -> Parts:
    parts = from_example(from_corpus(record, record["id"]))
    if " , " in record["text"]:  # one treebank sets its punctuation apart
        parts = [
            p.with_text(re.sub(r" (?=[,.;:?!)])|(?<=\w') |(?<=\() ", "", p.text)) for p in parts
        ]
    return [parts[0].with_gap("\n"), *(_agreed(*pair) for pair in pairwise(parts))]


def _agreed(before: Part, part: Part) -> Part:
    """Relabel a part as a reader would, in the places where the data sets disagree."""
    inline = "\n" not in part.gap
    if LABEL.fullmatch(before.text) and before.first == CUT and inline:
        return part._replace(first=TEXT)
    if inline and before.text[-1] in ";:,[" and not part.text.lstrip('«“"')[:1].isupper():
        return part._replace(first=TEXT)
    if not inline and before.text[-1] == ":" and LABEL.match(part.text):
        return part._replace(first=CUT)
    return part


def _grouped(sentences: Parts, rng: Random) -> Parts:
    """Group a treebank's sentences into paragraphs, mostly ending one after a heading."""
    return sentences[:1] + [
        part.with_gap("\n") if rng.random() < (0.25, 0.9)[before.text[-1].isalnum()] else part
        for before, part in pairwise(sentences)
    ]


def _laid_out(parts: Parts, rng: Random) -> Parts:
    parts = layouts.unwrapped(parts, rng)
    return layouts.filled(parts, rng) if rng.random() < 0.45 else parts


def _run_on(parts: Parts) -> Parts:
    """Put the parts on one line, and relax the cuts that only a line break showed."""

    def target(before: Part, part: Part) -> int:
        if "\n" not in part.gap or part.first == TEXT or re.search(r"[.?!。]\W?$", before.text):
            return part.first
        if before.text[-1] in ",;:" or before.text[-1].islower() and LABEL.match(part.text):
            return EITHER if part.text[0].isupper() else TEXT
        return EITHER if LABEL.match(before.text) else part.first

    return layouts.flat(parts[:1] + [p._replace(first=target(b, p)) for b, p in pairwise(parts)])
