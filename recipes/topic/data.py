"""Terms of service, the chapters and sections of laws, and unrelated texts end to end."""

import re
import zlib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

from recipes.corpus import CorpusRecord, read
from recipes.topic.vectors import DistillationText
from segcli.data.example import Example
from segcli.data.records import from_corpus
from segcli.training.datasets.topics import NUMBER, TopicSection, TopicSections, split_sections

_DIVISION = re.compile(
    r"(?i:(?:sub)?se[cç][aã]o|cap[ií]tulo|t[ií]tulo|livro|parte|secci[oó]n|chapitre|titre|kapitel"
    r"|abschnitt|capitolo|sezione|chapter|subtitle) ?(?:[IVXLC]+|\d+|(?i:[uú]nic[oa]|ier))\b"
)
_ARTICLE = re.compile(r"(?i:art)")
SHARES = {"terms": 0.74, "portuguese": 0.15, "abroad": 0.05, "mixed": 0.06}
PASSAGES = {"portuguese": 12_000, "abroad": 5000, "mixed": 10_000}  # for the teacher, at most
UNRELATED = "line/*.train.*", "sentence/general/*.train.*", "role/human/*.train.*"


def is_dev(record: CorpusRecord) -> bool:
    """Return whether a document's company is in the sixth that --hold-out leaves out."""
    return zlib.crc32(record["id"].split("/")[1].lower().encode()) % 6 == 0


def chapters(record: CorpusRecord, by_article: bool = False) -> Example:
    """Return a law with its divisions as topics, and a provision or an article a paragraph."""
    text = record["text"][: record.get("until")]
    sections: list[tuple[str, list[str]]] = [("", [])]
    for start, end in pairwise([*(at for at in record["starts"] if at < len(text)), len(text)]):
        provision = " ".join(text[start:end].split())
        heading, body = sections[-1]
        is_name = heading and not body and len(provision) < 150 and not _ARTICLE.match(provision)
        if is_name:
            sections[-1] = provision if _DIVISION.match(provision) else f"{heading} {provision}", []
        elif _DIVISION.match(provision) and len(provision) < 200:
            sections.append((provision, []))
        elif by_article and body and not _ARTICLE.match(provision):
            body[-1] += "\n" + provision
        else:
            body.append(provision)
    return Example.from_topics(sections, record["id"])


class TopicSampler:
    """Draws documents in sections from each kind of source, by its share."""

    def __init__(self, corpus: Path, hold_out: bool = False):
        [terms] = read(corpus, "topic/tos.train.*")
        terms = [record for record in terms if not (hold_out and is_dev(record))]
        laws = [r for file in read(corpus, "provision/clean/*.train.*") for r in file]
        others = [r for name in UNRELATED for file in read(corpus, name) for r in file]
        self.texts = {
            is_english: [r["text"] for r in terms + laws + others if _is_english(r) == is_english]
            for is_english in (True, False)
        }
        laws = [law for law in laws if len(chapters(law).starts) > 3]
        records = {
            "terms": terms,
            "portuguese": [law for law in laws if law["lang"][:2] == "pt"],
            "abroad": [law for law in laws if law["lang"][:2] != "pt"][::2],
            "mixed": [record for record in others if len(record["text"]) > 1500],
        }
        self.sources = {
            name: list(
                zip(split_sections(_examples(name, same)), map(_is_english, same), strict=True)
            )
            for name, same in records.items()
        }

    def passages(self) -> list[DistillationText]:
        """Return the paragraphs on which the word vectors are distilled."""
        found = []
        for name, source in self.sources.items():
            own = [
                DistillationText(
                    " ".join(sentences), _DIVISION.sub("", NUMBER.sub("", heading)), is_english
                )
                for outline, is_english in source
                for heading, paragraphs in outline
                for sentences in paragraphs
                if name == "terms" or sum(map(len, sentences)) > 80
            ]
            found += Random(0).sample(own, min(PASSAGES.get(name, len(own)), len(own)))
        return found

    def __call__(self, rng: Random) -> Iterator[TopicSections]:
        """Yield documents without end."""
        # Pk counts a short document as much as a long one.
        weights = [sum(len(s.paragraphs) for s in o) ** -0.3 for o, _ in self.sources["terms"]]
        while True:
            [name] = rng.choices(list(SHARES), list(SHARES.values()))
            source = self.sources[name]
            if name == "terms":
                yield rng.choices(source, weights)[0][0]
            elif name == "mixed":
                yield [_excerpt(rng.choice(source)[0], rng) for _ in range(rng.randint(1, 8))]
            else:
                law, _ = rng.choice(source)
                size = rng.randint(3, 9)
                start = rng.randint(0, max(len(law) - size, 0))
                yield law[start : start + size]


def _is_english(record: CorpusRecord) -> bool:
    return record["lang"][:2] == "en"


def _examples(name: str, records: list[CorpusRecord]) -> list[Example]:
    """Return the records of one kind of source as examples of topics."""
    if name == "terms":
        return [from_corpus(record, record["id"], "topic") for record in records]
    if name == "mixed":
        return [Example(record["text"][:20_000], [0]) for record in records]
    return [chapters(record, by_article=n % 2 == 0) for n, record in enumerate(records)]


def _excerpt(outline: TopicSections, rng: Random) -> TopicSection:
    """Return a few consecutive paragraphs of an unlabelled text as one topic."""
    paragraphs = outline[0].paragraphs
    size = rng.randint(2, 9)
    start = rng.randint(0, max(len(paragraphs) - size, 0))
    return TopicSection("", paragraphs[start : start + size])
