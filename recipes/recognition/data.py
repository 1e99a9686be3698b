"""Draws the examples of the classifier: laws, other text, and front matter that settles nothing."""

import re
import textwrap
from pathlib import Path
from random import Random

from recipes.corpus import CorpusRecord, read
from recipes.recognition import imitations

# By kind of text, then by source.
Sources = dict[str, dict[str, list[CorpusRecord]]]

LAW, UNSURE, OTHER = 1.0, 0.45, 0.0  # the probabilities of legislation to learn
FILES = {
    "law": ["provision/clean/*.train.*"],
    "printed": ["provision/pdf/*.train.*", "provision/pages/*.train.*", "provision/unlabelled/*"],
    "judgment": ["role/*/*.train.*", "sentence/legal/*.train.*"],
    "terms": ["topic/tos.train.*"],
    # Some languages have only a development file.
    "prose": ["sentence/general/*.train.*", "sentence/general/*.dev.*"],
    "world": ["sentence/world/*.train.*"],
    "manual": ["line/*.train.*"],
}
LONGEST = 5000  # characters, which fill a window

_LABEL = re.compile(r"(?m)^\W?(?:(?:Art|ART|SEC|Sec)\w*\.? ?(?:\d|L|[uúÚU]ni)|§ ?\d)")
_PROVISION = re.compile(rf"{_LABEL.pattern}|^\(\w\)|^\d+\.? ?[A-Z(—]")
_GERMAN_RULING = re.compile(r"Urteil|Beschluss|Entscheidung")
_JUSTIFICATION = re.compile(r"(?m)^JUSTIFICA\w+\s*$")


def read_sources(corpus: Path, leave_out: str | None = None) -> tuple[Sources, Sources]:
    """Return the sources to train on, and those whose names match `leave_out`."""
    kept: Sources = {kind: {} for kind in FILES}
    left_out: Sources = {kind: {} for kind in FILES}
    for kind, patterns in FILES.items():
        for path in sorted(path for pattern in patterns for path in corpus.glob(pattern)):
            for record in read(path.parent, path.name)[0]:
                name = f"{path.parent.name}/{path.name.split('.')[0]}"
                if name == "legal/de-sebis" and not _GERMAN_RULING.search(record["text"][:100]):
                    continue  # that set has statutes too
                is_left_out = leave_out and re.search(leave_out, f"{name}/{record['id']}")
                sources = left_out if is_left_out else kept
                sources[kind].setdefault(name, []).append(record)
    return kept, left_out


def draw_example(sources: Sources, rng: Random) -> tuple[str, float]:
    """Return a text in some layout, and the probability of legislation to learn for it."""
    draws = {_law: 26, _printed: 12, _fragment: 7, _front_matter: 8, _other: 32, _lookalike: 18}
    (draw,) = rng.choices(list(draws), list(draws.values()))
    text, target = draw(sources, rng)
    return _lay_out(text, rng), target


def _pick(sources: Sources, kind: str, rng: Random, lang: str | None = None) -> CorpusRecord:
    """Return a document, in `lang` if there is one. Every source is as likely as any other."""
    files = list(sources[kind].values())
    in_language = [records for records in files if records[0].get("lang") == lang]
    return rng.choice(rng.choice(in_language or files))


def _length(rng: Random) -> int:
    """Return the length of an excerpt, which is a whole window half of the time."""
    return rng.choice([LONGEST, int(80 * (LONGEST / 80) ** rng.random())])


def _excerpt(text: str, length: int, rng: Random) -> str:
    """Return some of a text, from the start of a line or a sentence."""
    start = rng.randrange(max(len(text) - length, 1))
    start = max(text.rfind("\n", 0, start) + 1, text.rfind(". ", 0, start) + 1)
    return text[start : start + length].strip()


def _articles(text: str, length: int, rng: Random) -> str:
    """Return some of a law, from an article's label if one is near."""
    start = rng.randrange(max(len(text) - length, 1))
    label = _LABEL.search(text, start, start + 4 * LONGEST)
    if label:
        return text[label.start() : label.start() + length]
    return _excerpt(text, length, rng)


def _law(sources: Sources, rng: Random) -> tuple[str, float]:
    """Draw the opening or the middle of a law."""
    text = _pick(sources, "law", rng, rng.choice([None, *imitations.ARTICLE_WORDS]))["text"]
    if rng.random() < 0.45:
        return text[: max(_length(rng), 1000)], LAW
    excerpt = _articles(text, _length(rng), rng)
    return excerpt, LAW if _PROVISION.search(excerpt) else UNSURE


def _printed(sources: Sources, rng: Random) -> tuple[str, float]:
    """Draw from the text of a PDF. A long act that opens with no article has a cover."""
    text = _pick(sources, "printed", rng)["text"]
    if rng.random() < 0.6:
        is_cover = len(text) > 6 * LONGEST and not _PROVISION.search(text, 0, LONGEST)
        return text[:LONGEST], UNSURE if is_cover else LAW
    excerpt = _articles(text, _length(rng), rng)
    return (excerpt, LAW) if _LABEL.match(excerpt) else (text[:LONGEST], LAW)


def _fragment(sources: Sources, rng: Random) -> tuple[str, float]:
    """Draw a few very short articles, whose labels are all the evidence."""
    lang = rng.choice(["pt", *imitations.ARTICLE_WORDS])
    words = _excerpt(_pick(sources, rng.choice(["law", "prose"]), rng, lang)["text"], 600, rng)
    return imitations.short_articles(words, lang, rng), LAW


def _front_matter(sources: Sources, rng: Random) -> tuple[str, float]:
    """Draw a table of contents, which any text may have, alone or with what follows it."""
    kind = rng.choice(["law", "law", "prose", "terms", "manual"])
    text = _pick(sources, kind, rng, rng.choice([None, "pt"]))["text"]
    is_alone = rng.random() < 0.6
    table = imitations.contents(_excerpt(text, LONGEST, rng), 120 if is_alone else 40, rng)
    if is_alone:
        return table, UNSURE
    length = max(_length(rng), 200)
    if kind == "law":
        return f"{table}\n{_articles(text, length, rng)}", LAW
    return f"{table}\n{_excerpt(text, length, rng)}", OTHER


def _other(sources: Sources, rng: Random) -> tuple[str, float]:
    """Draw the opening or the middle of a text that is no law."""
    shares = {"judgment": 7, "terms": 4, "prose": 4, "world": 2, "manual": 3, "law": 1}
    (kind,) = rng.choices(list(shares), list(shares.values()))
    lang = rng.choice([None, *imitations.ARTICLE_WORDS]) if kind == "judgment" else None
    if kind == "law":  # the justification of a bill is an essay on law
        parts = _JUSTIFICATION.split(_pick(sources, "printed", rng, "pt")["text"])
        text = parts[1][:1500] if len(parts) > 1 else _pick(sources, "prose", rng)["text"]
    else:
        text = _pick(sources, kind, rng, lang)["text"]
    if rng.random() < 0.35:
        return text[: _length(rng)], OTHER
    return _excerpt(text, rng.choice([40, *[_length(rng)] * 9]), rng), OTHER


def _lookalike(sources: Sources, rng: Random) -> tuple[str, float]:
    """Draw a text that has something of a law: its labels, its lists, or a quotation of one."""
    lang = rng.choice(list(imitations.ARTICLE_WORDS))
    law = _articles(_pick(sources, "law", rng, lang)["text"], 1500, rng)
    prose = _excerpt(_pick(sources, "prose", rng, lang)["text"], _length(rng), rng)
    kind = rng.choice(["terms", *2 * ["quotation", "contract", "mention", "notes"]])
    if kind == "quotation":
        text = _pick(sources, rng.choice(["judgment", "prose"]), rng, lang)["text"]
        text = rng.choice([text[:3000], _excerpt(text, 3000, rng)])
        return imitations.quotation(text, law[: rng.randrange(len(text) // 3 + 1)], rng), OTHER
    if kind == "contract":
        return imitations.contract(law, lang, rng), OTHER
    if kind == "terms":
        terms = _pick(sources, "terms", rng)["text"][: max(_length(rng), 400)]
        return imitations.with_articles(terms.splitlines(), "en", rng), OTHER
    if kind == "mention":
        return imitations.mentions(prose, lang, rng), OTHER
    return imitations.notes(prose, lang, rng), OTHER


def _lay_out(text: str, rng: Random) -> str:
    """Return the text as it is, on one line or wrapped, and now and then in capitals."""
    if rng.random() < 0.04:
        text = text.upper()
    layout = rng.random()
    if layout < 0.2:
        return " ".join(text.split())
    if layout < 0.4:
        width = rng.randint(45, 110)
        return "\n".join(textwrap.fill(line, width) for line in text.splitlines())
    return text
