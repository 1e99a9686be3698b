"""Makes up the texts that the corpus lacks, from its words and from the phrases in samples.txt."""

import re
from functools import cache
from pathlib import Path
from random import Random

ARTICLE_WORDS = {
    "pt": ["Art.", "Art.", "Art.", "Artigo"],
    "en": ["Article", "Article", "SEC.", "Art."],
    "es": ["Artículo", "Artículo", "Art."],
    "fr": ["Article", "Article", "Article L.", "Art."],
    "de": ["§", "§", "Artikel", "Art."],
    "it": ["Art.", "Articolo"],
}
CLAUSE_WORDS = {
    "pt": "Cláusula",
    "en": "Section",
    "es": "Cláusula",
    "fr": "Article",
    "de": "§",
    "it": "Art.",
}

_WORD = re.compile(r"[^\W\d_]+")
_SENTENCE_END = re.compile(r"(?<=\w{4}[.!?])\s+|\n+")


def short_articles(text: str, lang: str, rng: Random) -> str:
    """Return up to three articles of a few words of `text` each, at times under a title."""
    bodies = [f"{_phrase(text, rng)}." for _ in range(rng.choice([1, 1, 2, 3]))]
    articles = with_articles(bodies, lang, rng)
    if rng.random() < 0.25:
        return f"{rng.choice(_samples(lang, 'act'))}\n{articles}"
    return articles


def with_articles(paragraphs: list[str], lang: str, rng: Random, word: str = "") -> str:
    """Return the paragraphs as numbered articles."""
    word = word or rng.choice(ARTICLE_WORDS[lang])
    ending = rng.choice([". ", ". ", ".\n", "\n", " ", " - "])
    if lang == "pt" and rng.random() < 0.7:
        ending = rng.choice(["º ", "º ", "º ", "º. ", "º - ", "o ", ".º\n"])
    numbered = enumerate(filter(None, paragraphs), rng.choice([1, 1, 1, rng.randint(2, 120)]))
    return "\n".join(f"{word} {number}{ending}{paragraph}" for number, paragraph in numbered)


def contents(text: str, most_entries: int, rng: Random) -> str:
    """Return a table of contents whose entries are words of `text`."""
    lang = rng.choice(["pt", *ARTICLE_WORDS])
    heading, *divisions = _samples(lang, "contents")
    leader = rng.choice(["." * 12, " " + "." * 30 + " ", " . . . . . . ", " ", "\n", " ____ "])
    has_divisions = rng.random() < 0.4
    lines = rng.choice([[], [heading], [_phrase(text, rng).upper(), heading.upper()]])
    series = _phrase(text, rng) if rng.random() < 0.3 else ""  # as in "Table 1", "Table 2"
    first = rng.choice([0, 0, 100])
    for page in range(first, first + rng.randint(most_entries // 3, most_entries)):
        entry = f"{series} {page}" if series else _phrase(text, rng)
        if has_divisions:
            entry = f"{rng.choice(divisions)} {rng.choice(['I', 'II', 'IV', '3'])} - {entry}"
        lines.append(f"{entry}{leader}{page + 1}")
    table = "\n".join(lines)
    return rng.choice([table, table[rng.randrange(60) :]])  # a later window starts anywhere


def quotation(text: str, quoted: str, rng: Random) -> str:
    """Return a text that quotes a law somewhere after its opening."""
    place = text.find(" ", rng.randint(len(text) // 8, len(text)))
    return f"{text[:place]}:\n{rng.choice(['', '“'])}{quoted}\n{text[place:]}"


def contract(law: str, lang: str, rng: Random) -> str:
    """Return a contract or terms of service, some of whose clauses are worded as a law's."""
    clauses = rng.sample(_samples(lang, "clause"), rng.randint(2, 8))
    borrowed = [sentence for sentence in _SENTENCE_END.split(law) if len(sentence) > 50]
    clauses += borrowed[1 : rng.randint(1, len(clauses))]
    rng.shuffle(clauses)
    body = with_articles(clauses, lang, rng, rng.choice(["", CLAUSE_WORDS[lang]]))
    return f"{rng.choice(_samples(lang, 'contract'))}\n{body}"


def mentions(prose: str, lang: str, rng: Random) -> str:
    """Return a message or an essay that speaks of articles."""
    sentences = _SENTENCE_END.split(prose)[: rng.choice([0, 1, 3, 30])]
    for _ in range(rng.randint(1, 4)):
        number = f"{rng.choice([1, 5, 14, 186])}{rng.choice(['', 'º']) if lang == 'pt' else ''}"
        label = f"{rng.choice([*ARTICLE_WORDS[lang], 'Art.'])} {number}"
        remark = rng.choice(_samples(lang, "mention"))
        if rng.random() < 0.3:
            remark = f"@ {_phrase(prose, rng).lower()}."
        if not remark.startswith("@") and lang != "de" and rng.random() < 0.6:
            label = label.lower()
        sentences.insert(rng.randint(0, len(sentences)), remark.replace("@", label))
    return rng.choice([" ", "\n"]).join(sentences)


def notes(prose: str, lang: str, rng: Random) -> str:
    """Return numbered notes, steps or chapters, or a recipe."""
    lines = rng.sample(_samples(lang, "note"), rng.randint(1, 4))
    lines += _SENTENCE_END.split(prose)[: rng.choice([0, 3, 20])]
    rng.shuffle(lines)
    if rng.random() < 0.5:  # "Step 1." or "Chapter 1." is no article
        word = rng.choice([*_samples(lang, "label"), _phrase(prose, rng).split()[0]])
        lines = rng.choice([lines, [_phrase(prose, rng), *lines], [_phrase(prose, rng)]])
        return with_articles(lines, lang, rng, word)
    marker = rng.choice(["{0}. ", "{0}) ", "({0}) ", "{1}) ", "({1}) ", "1.{0} ", "{0} - ", "- "])
    items = [marker.format(n + 1, chr(ord("a") + n)) + line for n, line in enumerate(lines)]
    return "\n".join([_phrase(prose, rng), *items][rng.randint(0, 1) :])


def _phrase(text: str, rng: Random) -> str:
    """Return a few consecutive words of a text, the first with a capital."""
    start = rng.randrange(max(len(text) - 80, 1))
    words = _WORD.findall(text, start, start + 80)[1:] or ["x"]
    return " ".join(words[: rng.choice([1, 2, 4, 7])]).capitalize()


@cache
def _samples(lang: str, kind: str) -> list[str]:
    """Return the phrases of one kind in one language."""
    lines = Path(__file__).with_name("samples.txt").read_text("utf-8").splitlines()
    prefix = f"{lang} {kind}: "
    rows = [line.removeprefix(prefix) for line in lines if line.startswith(prefix)]
    return [phrase for row in rows for phrase in row.split(" | ")]
