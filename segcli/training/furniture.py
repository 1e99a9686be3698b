"""Page furniture of made-up publishers, so that the model knows it from ones it has never met."""

import textwrap
from random import Random

from segcli.training.layouts import paginated
from segcli.training.parts import NOISE, Part, Parts, noise
from segcli.training.phrases import Phrases


def add_furniture(
    lines: Parts, phrases: Phrases, mined: list[Parts], rng: Random, target: int = NOISE
) -> Parts:
    """`lines` on the pages of one publisher: made up, or with furniture that real bills had."""

    def block(template: str, draw: float, capitals: float = 0.03) -> Parts:
        if rng.random() > draw:
            return []
        texts = phrases.lines(template, rng)
        if template in ("<signature>", "<footer>") and rng.random() < 0.25:
            texts = textwrap.wrap(" ".join(texts), rng.randint(60, 130), break_on_hyphens=False)
        return [noise(text.upper() if rng.random() < capitals else text) for text in texts]

    def turned(stamp: Parts) -> Parts:
        return _sideways(stamp, rng) if rng.random() < 0.12 else stamp

    def placed(lines: Parts) -> Parts:
        return [Part(line.text, target, target, line.gap) for line in _spaced(lines, rng)]

    def page_break() -> Parts:
        if rng.random() < 0.35:  # a mark in the margin, or a page that has only its number
            return placed(turned(block("<mark>", 1)))
        foot = [block("<footer>", has_footer), turned(block("<signature>", has_signature))]
        rng.shuffle(foot)
        found = [*foot, rng.choice(mined) if rng.random() < 0.15 else [], head()]
        found.insert(rng.randrange(5), block("<page>", has_number))
        return placed([line for lines in found for line in lines])

    def head() -> Parts:
        lines = block("<letterhead>", has_letterhead, capitals)
        for line in turned(block("<stamp>", has_stamp)):
            # A stamp in the margin comes out between the lines of the letterhead.
            lines.insert(len(lines) if len(line.text) < 3 else rng.randint(0, len(lines)), line)
        return lines

    has_letterhead, has_footer, has_signature, has_stamp, has_number = (
        rng.random() < draw for draw in (0.75, 0.5, 0.35, 0.35, 0.4)
    )
    capitals = rng.choice([0, 0.5, 1])
    top, paged = placed(head()), paginated(lines, page_break, rng)
    at = rng.random() < 0.05  # the title can come out before the letterhead
    return paged[:at] + top + paged[at:] + (page_break() if rng.random() < 0.3 else [])


def _sideways(lines: Parts, rng: Random) -> Parts:
    """A stamp as some extractors read it: one or two characters a line."""
    letters = "".join("".join(line.text.split()) for line in lines)[:150]
    letters = letters[::-1] if rng.random() < 0.2 else letters
    pieces, at = [], 0
    while at < len(letters):
        size = 1 + (rng.random() < 0.15)
        pieces.append(noise(letters[at : at + size]))
        at += size
    return pieces


def _spaced(lines: Parts, rng: Random) -> Parts:
    gaps = rng.choice([["\n"], ["\n\n"], ["\n", "\n\n"], ["\n", "\n ", "\n\n ", "\n\n"]])
    spaced = [line.with_gap(rng.choice(gaps)) for line in lines]
    if spaced:
        spaced[0] = spaced[0].with_gap(
            rng.choice(["\n", "\n\n", "\n\n", "\n ", "\n\n "] * 3 + [" "])
        )
    return spaced
