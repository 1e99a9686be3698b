"""Topics in expository prose: the sections of manuals, and passages of texts joined together."""

import re
from pathlib import Path
from random import Random
from typing import NamedTuple

from recipes.corpus import MANUALS, CorpusRecord, ManualPage
from segcli.data.example import Example
from segcli.training.datasets.topics import TopicSection, TopicSections, split_sections

# Django's manual is left out, to choose settings on. Rust's is mostly about the code that it shows.
TRAINING_MANUALS = [path for _, path in MANUALS if "django" not in path and "rust" not in path]
DEEPEST_HEADING = 3  # a deeper one opens no topic
SHORTEST_SECTION = 300  # characters
LONGEST_SECTION = 5000
SHORTEST_TEXT = 500
LONGEST_TEXT = 20_000
ONE_TEXT = 0.35  # the share of joined documents whose passages all come from one text

_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_INLINE_MARK = re.compile(r"[`*]")
_SENTENCE_END = re.compile(r"[.?!。？！][\"”»)]?$")


class ProseText(NamedTuple):
    """A text whose own topics are not known."""

    paragraphs: list[list[str]]  # the sentences of each
    is_english: bool


def manual_sections(folder: Path, patterns: list[str]) -> list[TopicSections]:
    """Return the sections of each manual, page after page."""
    seen: set[str] = set()  # which also drops what a translation left in English
    examples = []
    for pattern in patterns:
        paths = sorted(folder.glob(pattern))
        if not paths:
            raise FileNotFoundError(f"{folder} has no {pattern}")
        sections = []
        for path in paths:
            for heading, paragraphs in page_sections(path.read_text("utf-8")):
                new = [text for text in paragraphs if text not in seen]
                seen.update(new)
                if sum(map(len, new)) >= SHORTEST_SECTION:
                    sections.append((heading, _opening(new, LONGEST_SECTION)))
        if sections:
            examples.append(Example.from_topics(sections, pattern))
    return split_sections(examples)


def page_sections(html: str) -> list[tuple[str, list[str]]]:
    """Return each heading of a page, with the paragraphs under it that end as a sentence does."""
    page = ManualPage()
    page.feed(html)
    sections: list[tuple[str, list[str]]] = []
    for index, marked in enumerate(page.paragraphs):
        text = _unmarked(marked)
        level = page.heading_levels.get(index)
        if level and level <= DEEPEST_HEADING:
            sections.append((text, []))
        elif sections and not level and _SENTENCE_END.search(text):
            sections[-1][1].append(text)
    return sections


def long_texts(records: list[CorpusRecord]) -> list[ProseText]:
    """Return the records that are long enough to give a passage, split into sentences."""
    records = [record for record in records if len(record["text"]) >= SHORTEST_TEXT]
    examples = [Example(_unmarked(record["text"][:LONGEST_TEXT]), [0]) for record in records]
    return [
        ProseText(sections[0].paragraphs, record["lang"][:2] == "en")
        for sections, record in zip(split_sections(examples), records, strict=True)
    ]


def consecutive(sections: TopicSections, rng: Random) -> TopicSections:
    """Return a few consecutive sections."""
    size = rng.randint(3, 9)
    start = rng.randint(0, max(len(sections) - size, 0))
    return sections[start : start + size]


def joined(texts: list[ProseText], rng: Random) -> TopicSections:
    """Return passages as the topics of one document: of different texts, or far apart in one.

    The second kind share names and a subject, as the sections of an article do.
    """
    count = rng.randint(2, 8)
    paragraphs = rng.choice(texts).paragraphs
    part_size = len(paragraphs) // count
    if rng.random() < ONE_TEXT and part_size >= 12:
        starts = rng.sample(range(0, count * part_size, part_size), count)
        parts = [paragraphs[start : start + part_size * 2 // 3] for start in starts]
    else:
        parts = [text.paragraphs for text in rng.sample(texts, min(count, len(texts)))]
    return [TopicSection("", _passage(part, rng)) for part in parts]


def as_article(sections: TopicSections) -> TopicSections:
    """Lay sections out with no headings, and a sentence a paragraph."""
    return [
        TopicSection("", [[sentence] for paragraph in paragraphs for sentence in paragraph])
        for _, paragraphs in sections
    ]


def _passage(paragraphs: list[list[str]], rng: Random) -> list[list[str]]:
    """Return consecutive paragraphs, whose number of sentences is log-normal about ten."""
    wanted = max(3, rng.lognormvariate(2.3, 0.7))
    # The opening of a text introduces its subject, as that of a section does.
    start = 0 if rng.random() < 0.3 else rng.randint(0, max(len(paragraphs) - int(wanted), 0))
    passage = []
    for paragraph in paragraphs[start:]:
        passage.append(paragraph)
        wanted -= len(paragraph)
        if wanted <= 0:
            break
    return passage


def _opening(paragraphs: list[str], size: int) -> list[str]:
    """Return the paragraphs that start within the first `size` characters."""
    kept = []
    for text in paragraphs:
        kept.append(text)
        size -= len(text)
        if size <= 0:
            break
    return kept


def _unmarked(text: str) -> str:
    """Return a text without Markdown's inline marks and link targets."""
    return _INLINE_MARK.sub("", _LINK.sub(r"\1", text))
