"""An endless supply of training documents, drawn from a corpus folder."""

import re
import zlib
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from pathlib import Path
from random import Random

from segcli.data.example import Example
from segcli.data.labelled import from_corpus
from segcli.training import layouts
from segcli.training.corpus import Record, read
from segcli.training.parts import (
    CUT,
    EITHER,
    NOISE,
    PARAGRAPH,
    TEXT,
    UNKNOWN,
    Document,
    Part,
    from_example,
)
from segcli.training.provision.drafting import Drafter, is_provision, restyled, with_lookalikes
from segcli.training.provision.furniture import furnished
from segcli.training.provision.mining import mine, mine_tokenised
from segcli.training.provision.phrases import Phrases


def is_held_out(record: Record) -> bool:
    return zlib.crc32(record["id"].encode()) % 2 == 0


class Bills:
    def __init__(self, folder: Path, hold_out: bool = False):
        clean = read(folder, "clean/pt-*.train.jsonl.xz")
        self.laws = [[_law(record) for record in file] for file in clean]
        self.sizes = [[sum(map(len, (p.text for p in law))) for law in file] for file in self.laws]
        self.pdfs = [
            _labelled_part(from_example(from_corpus(record, record["id"])))
            for file in read(folder, "pdf/pt-*.train.jsonl.xz")
            for record in file
            if not (hold_out and is_held_out(record))
        ]
        unlabelled = [[r["text"] for r in file] for file in read(folder, "unlabelled/pt-*.xz")]
        self.mined = [mine(texts) for texts in unlabelled if "\n" in texts[0]]
        self.tokenised = [mine_tokenised(t) for texts in unlabelled for t in texts if "\n" not in t]
        # Words that it cannot read are no reason to call them noise.
        self.foreign = [
            [Part(line[:600], EITHER, EITHER) for line in record["text"].split("\n")[:12] if line]
            for file in read(folder, "clean/[!p]*.train.jsonl.xz", needed=False)
            for record in file
        ]
        real = [self.pdfs, *self.mined]
        self.furniture = [[block for d in source for block in _noise_blocks(d)] for source in real]

        records = [record for file in clean for record in file]
        laws = [law for file in self.laws for law in file]
        summaries = [law[1].text for law in laws if len(law) > 1 and _SUMMARY.match(law[1].text)]
        # Without a cap, "Altera" and "Dispõe" would drown the rarer verbs.
        verbs = groupby(sorted(summaries), lambda summary: summary.split()[0])
        summaries = [summary for _, group in verbs for summary in list(group)[:120]]
        summaries += [
            law[1].text.capitalize() for law in laws if len(law) > 3 and _SHOUTED.match(law[1].text)
        ][::8]
        self.phrases = Phrases(**_names(laws))
        self.drafter = Drafter(self.phrases, summaries, list(filter(None, map(_prose, records))))

    def __call__(self, rng: Random) -> Iterator[Document]:
        while True:
            chance = rng.random()
            if chance < 0.06:
                document = self._extracted(rng.choice(self.pdfs), rng)
            elif chance < 0.26:
                source = rng.choices(self.mined, [len(source) ** 0.5 for source in self.mined])[0]
                document = self._extracted(rng.choice(source), rng)
            elif chance < 0.275 and self.tokenised:
                document = rng.choice(self.tokenised)
            elif chance < 0.305 and self.foreign:
                document = self._laid_out(rng.choice(self.foreign), rng)
            else:
                document = self._laid_out(self._drafted(rng), rng)
            yield layouts.damaged(document, rng)

    def _extracted(self, lines: Document, rng: Random) -> Document:
        """Real PDF text, in its own layout."""
        start = rng.randrange(len(lines) - 60) if len(lines) > 120 and rng.random() < 0.4 else 0
        lines = lines[start : start + 90]
        if rng.random() < 0.3:
            lines = furnished(lines, self.phrases, rng.choice(self.furniture), rng)
        return layouts.flat(lines) if rng.random() < 0.45 else lines

    def _drafted(self, rng: Random) -> Document:
        source = rng.choices(range(len(self.laws)), [sum(s) ** 0.4 for s in self.sizes])[0]
        law = rng.choices(self.laws[source], self.sizes[source])[0]
        if rng.random() < 0.07:
            law = [p for p in layouts.unwrap(rng.choice(self.pdfs)) if p.first != UNKNOWN]
        size, chance = rng.randint(3, 20), rng.random()
        starts = [at for at, part in enumerate(law) if is_provision(part)]
        if chance < 0.25 or not starts:  # as published, with its own opening and closing
            document = law if len(law) < 2 * size else law[:size] + law[-size:]
            document = document + self.drafter.ending(rng) * (rng.random() < 0.2)
        else:
            start = rng.choice(starts)
            document = law[start : min(start + size, starts[-1] + 1)]
            if chance < 0.75:
                document = self.drafter.bill(document, rng)
            elif chance < 0.87:
                document = self.drafter.amendment(document, rng)
        if rng.random() < 0.2:
            document = with_lookalikes(document, self.phrases, rng)
        return restyled(document, self.phrases, rng) if rng.random() < 0.6 else document

    def _laid_out(self, document: Document, rng: Random) -> Document:
        chance = rng.random()
        if chance < 0.1:
            return layouts.typed(document, rng)
        if chance < 0.2:
            lines = layouts.unwrapped(document, rng)
        else:
            lines = layouts.wrapped(document, rng)
            lines = layouts.scrambled(lines, rng) if rng.random() < 0.1 else lines
        if rng.random() < 0.72:
            lines = furnished(lines, self.phrases, rng.choice(self.furniture), rng)
        return layouts.flat(lines) if chance > 0.65 else lines


_SUMMARY = re.compile(r"(?!Aprova o ato|Art|Faço)[A-Z][a-zçõê]*[aeizá],? ")
_SHOUTED = re.compile(r"[A-ZÇÕ]{4,} .{30,}")
_CLOSING = re.compile(r"(?i).{5,90}\d\d? de \w+ de \d{4}.{0,60}$")


def _law(record: Record) -> Document:
    """A published law up to its justification, with the labels that look wrong left open."""
    until = record.get("until", len(record["text"]) + 1) - 1
    starts = [start for start in record["starts"] if start < until]
    law = from_example(Example(record["text"][:until], starts, None, record.get("optional", [])))
    closing = next((at for at in range(len(law))[:-12:-1] if _is_closing(law[at])), len(law))
    body = [part._replace(first=_trusted(part, after)) for part, after in pairwise(law + law[-1:])]
    body = body[3 : closing + 1]
    signers = [p._replace(first=TEXT) if p.first == EITHER else p for p in law[closing + 1 :]]
    return law[:3] + body + signers if closing > 2 else law


def _is_closing(part: Part) -> bool:
    return part.first == CUT and bool(_CLOSING.match(part.text)) and not is_provision(part)


def _trusted(part: Part, after: Part) -> int:
    labelled = re.match(
        r"""(?i)["“‘]? ?(art|§|par[aá]|[ivxl]+\b|\w ?[-–.)]|\d|[-–•]|pena\b|cap[ií]t|t[ií]tulo"""
        r"|livro|(sub)?se[cç]|anexo|o (pre|cong|sen)|a c[aâ]m)",
        part.text,
    )
    if not part.text.strip(".… "):
        return TEXT
    if part.first != CUT or labelled or _CLOSING.match(part.text):
        return part.first
    is_caption = is_provision(after) and part.text[-1].isalpha()
    return PARAGRAPH if part.text[0].isupper() and (is_caption or len(part.text) > 60) else EITHER


def _labelled_part(lines: Document) -> Document:
    return lines[: next((at for at, p in enumerate(lines) if p.first == UNKNOWN), len(lines)) + 3]


def _noise_blocks(lines: Document) -> list[Document]:
    runs = groupby(lines, lambda line: line.first == NOISE)
    return [list(run) for is_noise, run in runs if is_noise]


def _prose(record: Record) -> Document:
    """The paragraphs that open a justification."""
    if record.get("justification") is None:
        return []
    lines = record["text"][record["justification"] :].splitlines()[1:]
    whole = takewhile(lambda line: len(line) > 60 and line[0].isupper() and line[-1] == ".", lines)
    return [Part(line) for line in whole]


def _names(laws: list[Document]) -> dict[str, list[str]]:
    """Names of signers, and words, for the blanks of letterheads."""
    name = re.compile(r"(?!VER|PRE|SEC|DE)[^\Wa-z\d]{3,}( [^\Wa-z\d]{2,}){1,3}")
    signers = {
        p.text for law in laws for p in law[-8:] if p.first == EITHER and name.fullmatch(p.text)
    }
    text = " ".join(part.text for law in laws for part in law[:8])
    places = sorted(set(re.findall(r"(?<=[a-z] )[A-Z][a-zãçéíóáê]{4,}\b", text)))
    people = sorted(" ".join(name.split()[:n]) for name in signers for n in (2, 4))
    people += [f"{a} {b}".upper() for a, b in zip(places[::3], places[::-3], strict=False)]
    return {
        "person": people + [name.title() for name in people] * 2,
        "place": places,
        "word": [place.lower() for place in places if place.isascii()],
    }
