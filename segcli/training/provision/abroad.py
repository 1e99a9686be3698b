"""An endless supply of law in English, French, German, Spanish and Italian."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from segcli.data.labelled import from_corpus
from segcli.training import layouts
from segcli.training.corpus import Record, read
from segcli.training.parts import CUT, EITHER, TEXT, Document, Part, from_example
from segcli.training.provision.data import Bills
from segcli.training.provision.furniture import furnished
from segcli.training.provision.phrases import Phrases
from segcli.training.provision.publishers import as_typescript, numbered, republished

SLOTS = "letterhead", "footer", "signature", "enact", "closing", "article"
BRAZILIAN_SHARE = 0.04  # for a bill that is taken for foreign, or follows a foreign law in a pipe


class Source:
    def __init__(self, records: list[Record]):
        self.lang = records[0]["lang"]
        self.laws = [from_example(from_corpus(record, record["id"])) for record in records]
        self.sizes = [len(law) ** 0.8 for law in self.laws]
        text = " ".join(part.text for law in self.laws for part in law[:9])
        words = sorted(set(re.findall(r"\b[a-z]{5,10}\b", text)))
        own = {slot: [f"<{self.lang}_{slot}>"] for slot in SLOTS}
        self.phrases = Phrases("abroad", word=words, place=[w.title() for w in words], **own)

    def excerpt(self, rng: Random) -> Document:
        [law], size = rng.choices(self.laws, self.sizes), rng.randint(6, 30)
        start = max(rng.randint(-size, len(law) - 3), 0)
        parts = law[start : start + size]
        if not start and rng.random() < 0.3:
            parts = [*self._front(parts, rng), *parts[1:]]
        if start + size >= len(law) and rng.random() < 0.3:
            parts = [*parts, self._say("<closing>", rng)]
        return parts

    def _front(self, parts: Document, rng: Random) -> Document:
        """What the corpus leaves out before the first article."""
        if self.lang != "en":
            return [parts[0], *(self._say("<enact>", rng) for _ in range(rng.randint(1, 3)))]
        aims = [p for law in rng.sample(self.laws, 9) for p in law[:3] if p.text[:3] == "To "]
        if not aims:
            return parts[:1]
        opening, chamber = (self.phrases.lines(f"<en_{s}>", rng) for s in ("opening", "chamber"))
        rule = [Part("_" * 71, TEXT)] * (rng.random() < 0.5)
        return [
            *(Part(line, TEXT if at else CUT) for at, line in enumerate(opening)),
            *(aims[0], *rule),
            *(Part(line, TEXT if at else CUT) for at, line in enumerate(chamber)),
            *(self._say("<en_sponsor>", rng)._replace(first=EITHER), *rule),
            *(Part("A BILL"), aims[0], self._say("<enact>", rng)),
        ]

    def _say(self, template: str, rng: Random) -> Part:
        return Part(self.phrases.say(template, rng))

    def __call__(self, rng: Random) -> Document:
        parts, chance = self.excerpt(rng), rng.random()
        if rng.random() < 0.55:
            parts = republished(parts, self.lang, self.phrases, rng)
        if chance < 0.58:
            return layouts.flat(parts)
        if chance < 0.64:
            return layouts.typed(parts, rng)
        if chance < 0.7:
            return layouts.unwrapped(parts, rng)
        is_american = self.lang == "en" and rng.random() < 0.75
        if is_american and rng.random() < 0.3:
            return as_typescript(parts, rng)
        lines = numbered(parts, rng) if is_american else layouts.wrapped(parts, rng)
        lines = furnished(lines, self.phrases, [[]], rng) if rng.random() < 0.65 else lines
        return layouts.flat(lines) if rng.random() < 0.12 and not is_american else lines


class Laws:
    def __init__(self, folder: Path, leave_out: str = ""):
        files = read(folder, "clean/[!p]*.train.jsonl.xz")
        self.sources = [Source(f) for f in files if f[0]["id"].split("/")[0] != leave_out]
        self.bills = Bills(folder)

    def __call__(self, rng: Random) -> Iterator[Document]:
        bills = self.bills(rng)
        while True:
            if rng.random() < BRAZILIAN_SHARE:
                yield next(bills)
            else:
                parts = rng.choice(self.sources)(rng)
                yield layouts.damaged(parts, rng) if rng.random() < 0.5 else parts
