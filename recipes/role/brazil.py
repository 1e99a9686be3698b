"""Composes Brazilian judgments from the courts' formulas and the corpus's passages.

The law sets their form (CPC art. 489, CPP art. 381): report, grounds, operative part.
"""

import re
import textwrap
from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from random import Random
from typing import cast

from segcli.core.labels import Role
from segcli.data.example import Example

Grammar = dict[str, list[str]]

_CHOICE = re.compile(r"\{([^{}]*)\}")
_RULE = re.compile(r"<([a-z-]+)([?+*]?)>")
_ROLE = re.compile(r"@(other|fact|reasoning|decision)")
_SENTENCE_END = re.compile(r"(?<=[a-zà-ú\d)/]{4}\.)\s+(?=[A-ZÀ-Ú])")
_OPERATIVE = re.compile(
    r"\b(?:(?:ante|diante|pelo|face|do)\b[\w ]{0,12}exposto|is[st]o posto|posto is[st]o"
    r"|(?:por|com) (?:tais|ess[ae]s|est[ae]s) \w+)"
    r"[^.]{0,120}?\b(?:nego|dou|julgo|voto|denego|concedo|rejeito|acolho|conheço)\b",
    re.IGNORECASE,
)
_FORMULA = re.compile(r"relatório|exposto|como voto|V ?O ?T ?O|assinado|http", re.IGNORECASE)
PAGE = 350  # words
CLOSING = 1200  # characters at the end of a vote in which its operative part starts


def with_operative_part(example: Example) -> Example:
    """Label the close of a vote as decision, where the corpus's rules left it as reasoning."""
    parts: list[tuple[Role, str]] = []
    for role, text in _parts(example):
        found = _OPERATIVE.search(text, max(len(text) - CLOSING, 1))
        if role == "reasoning" and found:
            parts += [(role, text[: found.start()]), ("decision", text[found.start() :])]
        else:
            parts.append((role, text))
    joined = _joined(parts)
    return replace(example, starts=joined.starts, roles=joined.roles)


def grammar(judgments: list[Example], news: list[str]) -> Grammar:
    """Return the rules of brazil.txt, and rules whose choices are passages of the corpus."""
    parts = [part for example in judgments for part in _parts(example)]
    passages = {
        name: [found for role, text in parts if role == name for found in _sentences(text)]
        for name in ("fact", "reasoning")
    }
    passages["news"] = [found for text in news for found in _sentences(text)]
    prose = [found for sentences in passages.values() for found in sentences[:4000]]
    passages["clause"] = [found[0].lower() + found[1:] for found in prose]
    passages["word"] = re.findall(r"(?<= )[A-Z][a-zà-ú]{3,}", " ".join(prose))
    others = [text for role, text in parts if role == "other"]
    passages["caption"] = [text[:3000] for text in others if len(text) > 700]
    passages["footer"] = [text[-300:] + "\n" for text in others]
    plain = {
        name: [re.sub(r"[<>{}@#¶]", "", text) for text in texts] or [""]
        for name, texts in passages.items()
    }
    return _formulas() | plain


def compose(rules: Grammar, rng: Random) -> Example:
    """Return a judgment of a random kind, length, layout and letter case."""
    size = rng.choice([2, 4, 8, 16, 30, 60])
    break_rate = rng.choice([0, 0.3, 0.6, 1])
    _, *pieces = _ROLE.split(_expand("<judgment>", rules, size, break_rate, rng))
    case = rng.choice([str] * 7 + [str.lower, str.lower, str.upper])
    width = rng.choice([0, 0, 0, 70, 95])
    gap = rng.choice(["\n"] * 4 + ["\n\n", "\n\n", ""])  # some databases drop the breaks
    if rng.random() < 0.3:
        page_edge = _expand("<page-edge>", rules, size, break_rate, rng)
        pieces = [_paged(piece, page_edge, rng) for piece in pieces]
    parts = [
        (cast(Role, role), case(_laid_out(text, width, gap)))
        for role, text in zip(pieces[::2], pieces[1::2], strict=True)
    ]
    return _joined([(role, text) for role, text in parts if text.strip()])


@cache
def _formulas() -> Grammar:
    """Return the choices of each rule in brazil.txt."""
    text = Path(__file__).with_suffix(".txt").read_text("utf-8")
    _, *pieces = re.split(r"(?m)^\[(.+)\]\n", text)
    return dict(zip(pieces[::2], map(str.splitlines, pieces[1::2]), strict=True))


def _expand(text: str, rules: Grammar, size: int, break_rate: float, rng: Random) -> str:
    """Make each choice in a text and expand each rule. A long run has about `size` items."""

    def expand_rule(found: re.Match[str]) -> str:
        name, repeat = found.groups()
        least, most = {"": (1, 1), "?": (0, 1), "+": (1, 3), "*": (1, size)}[repeat]
        if repeat == "*" and name.endswith("grounds"):
            most *= 2
        choices = rng.choices(rules[name], k=rng.randint(least, most))
        items = [_expand(choice, rules, size, break_rate, rng) for choice in choices]
        if repeat in ("", "?"):
            return "".join(items)
        return "".join(item + ("¶" if rng.random() < break_rate else " ") for item in items)

    while _CHOICE.search(text):
        text = _CHOICE.sub(lambda found: rng.choice(found[1].split("|")), text)
    text = re.sub("#", lambda _: str(rng.randrange(10)), text)
    return _RULE.sub(expand_rule, text)


def _paged(text: str, page_edge: str, rng: Random) -> str:
    """Return a text with a footer and a letterhead between some of its words, once a page."""
    return re.sub(" ", lambda _: page_edge if rng.random() < 1 / PAGE else " ", text)


def _laid_out(text: str, width: int, gap: str) -> str:
    """Return a part with `gap` between its paragraphs, which are wrapped if there is a width."""
    text = re.sub(" +", " ", text)
    text = re.sub(r"(^ ?|¶ ?|[a-z]{4}\. )([a-zà-ú])(?!\))", lambda m: m[1] + m[2].upper(), text)
    paragraphs = [paragraph.strip() for paragraph in re.split("¶[¶ ]*", text)]
    if width:
        paragraphs = [textwrap.fill(paragraph, width) for paragraph in paragraphs]
    return gap.join(paragraphs) + (" " if paragraphs[-1] else "")


def _sentences(text: str) -> list[str]:
    """Return the sentences of a text, less those with a formula that would betray a role."""
    found = _SENTENCE_END.split(" ".join(text.split()))
    return [own for own in found if 30 < len(own) < 1000 and not _FORMULA.search(own)]


def _parts(example: Example) -> list[tuple[Role, str]]:
    """Return the role and the text of each part of a judgment."""
    spans = pairwise([0, *example.starts[1:], len(example.text)])
    return [(role, example.text[a:b]) for role, (a, b) in zip(example.roles, spans, strict=True)]


def _joined(parts: list[tuple[Role, str]]) -> Example:
    """Return the judgment that has these parts."""
    roles, texts = zip(*parts, strict=True)
    return Example("".join(texts), [0, *accumulate(map(len, texts[:-1]))], roles=roles)
