"""Page furniture of made-up publishers, so that the model knows it from ones it has never met."""

import textwrap
from random import Random

from segcli.training.layouts import paginated
from segcli.training.parts import NOISE, Part, Parts, noise
from segcli.training.phrases import Phrases


def add_furniture(
    lines: Parts, phrases: Phrases, mined: list[Parts], rng: Random, target: int = NOISE
) -> Parts:
    """Put lines on the pages of a made-up publisher, with some real blocks from `mined`."""

    def block(template: str, probability: float, capitals: float = 0.03) -> Parts:
        """Return, with that probability, the lines of an expanded template as noise."""
        if rng.random() > probability:
            return []
        texts = phrases.lines(template, rng)
        if template in ("<signature>", "<footer>") and rng.random() < 0.25:
            texts = textwrap.wrap(" ".join(texts), rng.randint(60, 130), break_on_hyphens=False)
        return [noise(text.upper() if rng.random() < capitals else text) for text in texts]

    def turned(stamp: Parts) -> Parts:
        """Return a stamp, at times as if printed sideways."""
        return _sideways(stamp, rng) if rng.random() < 0.12 else stamp

    def placed(lines: Parts) -> Parts:
        """Give lines of furniture their target and their white space."""
        return [Part(line.text, target, target, line.gap) for line in _spaced(lines, rng)]

    def page_break() -> Parts:
        """Return the foot of one page and the head of the next."""
        if rng.random() < 0.35:  # a mark in the margin, or a page that has only its number
            return placed(turned(block("<mark>", 1)))
        foot = [block("<footer>", has_footer), turned(block("<signature>", has_signature))]
        rng.shuffle(foot)
        found = [*foot, rng.choice(mined) if rng.random() < 0.15 else [], head()]
        found.insert(rng.randrange(5), block("<page>", has_number))
        return placed([line for lines in found for line in lines])

    def head() -> Parts:
        """Return a letterhead and a stamp, as far as this publisher has them."""
        lines = block("<letterhead>", has_letterhead, capitals)
        for line in turned(block("<stamp>", has_stamp)):
            # A stamp in the margin comes out between the lines of the letterhead.
            lines.insert(len(lines) if len(line.text) < 3 else rng.randint(0, len(lines)), line)
        return lines

    has_letterhead, has_footer, has_signature, has_stamp, has_number = (
        rng.random() < share for share in (0.75, 0.5, 0.35, 0.35, 0.4)
    )
    capitals = rng.choice([0, 0.5, 1])
    top = placed(head())
    paged = paginated(lines, page_break, rng)
    at = 1 if rng.random() < 0.05 else 0  # the title can come out before the letterhead
    return paged[:at] + top + paged[at:] + (page_break() if rng.random() < 0.3 else [])


def _sideways(lines: Parts, rng: Random) -> Parts:
    """Return a stamp as some extractors read it: one or two characters a line."""
    letters = "".join("".join(line.text.split()) for line in lines)[:150]
    letters = letters[::-1] if rng.random() < 0.2 else letters
    pieces = []
    at = 0
    while at < len(letters):
        size = 2 if rng.random() < 0.15 else 1
        pieces.append(noise(letters[at : at + size]))
        at += size
    return pieces


def _spaced(lines: Parts, rng: Random) -> Parts:
    """Return the lines with random white space before each."""
    gaps = rng.choice([["\n"], ["\n\n"], ["\n", "\n\n"], ["\n", "\n ", "\n\n ", "\n\n"]])
    spaced = [line.with_gap(rng.choice(gaps)) for line in lines]
    if spaced:
        spaced[0] = spaced[0].with_gap(
            rng.choice(["\n", "\n\n", "\n\n", "\n ", "\n\n "] * 3 + [" "])
        )
    return spaced
