"""Makes up laws in six languages and every layout, as text for a model to label.

laws.txt has the same slots for each language. There, `~` is a space at the end of a phrase.
"""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from random import Random

from segcli.training import layouts
from segcli.training.furniture import add_furniture
from segcli.training.parts import Part, Parts, noise, render
from segcli.training.phrases import Phrases

GRAMMAR = Path(__file__).with_name("laws.txt")
LANGUAGE_WEIGHTS = {"pt": 8, "en": 2, "de": 1, "fr": 1, "es": 1, "it": 1}
SHORT = 60  # characters
SYLLABLES = re.findall("..", "babecacodadefaguilalimamenanoparariresasotativazu")

# The labels of paragraphs, and those of the items in lists.
PARAGRAPH_LABELS = {
    "pt": ["§ {}º ", "§ {}º ", "§ {}º. ", "§{}° - ", "Parágrafo único. "],
    "en": ["({}) ", "{}. ", ""],
    "de": ["({}) ", "({}) ", "{} "],
    "fr": ["", "", "{}. ", "({}) "],
    "es": ["{}. ", ""],
    "it": ["{}. ", "{} "],
}
ITEM_LABELS = {
    "pt": ["{roman} - ", "{roman} – ", "{roman} – ", "{roman}. ", "{letter}) ", "{number}. "],
    "en": ["({letter}) ", "({number}) "],
    "de": ["{number}. ", "{letter}) ", "{letter}. "],
    "fr": ["{number}° ", "{letter}) ", "- "],
    "es": ["{letter}) ", "{number}. "],
    "it": ["{letter}) ", "{letter}. "],
}
ROMAN_NUMERALS = "I", "II", "III", "IV", "V", "VI"


def made_up_laws(rng: Random) -> Iterator[str]:
    """Yield the texts of short laws without end."""
    words = ["".join(rng.choices(SYLLABLES, k=rng.randint(2, 4))) for _ in range(300)]
    places = [word.title() for word in words]
    people = [" ".join(rng.sample(places, rng.randint(2, 3))) for _ in words]
    people += [person.upper() for person in people]
    phrases = Phrases(GRAMMAR, **Phrases(person=people, place=places, word=words).slots)
    while True:
        [language] = rng.choices(list(LANGUAGE_WEIGHTS), list(LANGUAGE_WEIGHTS.values()))
        lines = phrases.lines(_law_template(language, rng), rng)
        paragraphs = [Part(_restyled(line.replace("~", " "), rng)) for line in lines]
        text = render(layouts.damaged(_lay_out(paragraphs, language, phrases, rng), rng))
        yield _without_accents(text) if rng.random() < 0.15 else text


def _law_template(language: str, rng: Random) -> str:
    """Return the template of a whole law, with `¶` between its paragraphs."""
    article = f"<{language}_article>"
    blocks = [f"<{language}_title>"]
    for _ in range(rng.randint(1, 4)):
        if rng.random() < 0.15:
            blocks.append(f"<{language}_heading>")
        if language == "pt" and rng.random() < 0.25:
            blocks.append(f"{article}<pt_quote>")
            continue
        blocks.append(article + _provision_template(language, rng))
        label = rng.choice(PARAGRAPH_LABELS[language])
        for number in range(1, rng.randint(1, 3)):
            blocks.append(label.format(number) + _provision_template(language, rng))
    return "¶".join([*blocks, f"<{language}_closing>"])


def _provision_template(language: str, rng: Random) -> str:
    """Return the template of a sentence or two, or of a sentence with a list."""
    sentence = f"<{language}_who> <{language}_does>[|, <{language}_tail>]"
    if rng.random() < 0.7:
        return " ".join([f"{sentence}."] * rng.choice([1, 1, 1, 2]))
    label = rng.choice(ITEM_LABELS[language])
    items = [
        label.format(number=at + 1, letter=chr(ord("a") + at), roman=roman)
        + f"<{language}_what>[| <{language}_tail>]"
        for at, roman in enumerate(ROMAN_NUMERALS[: rng.randint(2, 6)])
    ]
    return f"{sentence}:¶" + ";¶".join(items) + "."


def _lay_out(paragraphs: Parts, language: str, phrases: Phrases, rng: Random) -> Parts:
    """Lay out paragraphs in one of the usual ways, on pages or not."""
    [layout] = rng.choices([layouts.wrapped, layouts.unwrapped, layouts.typed], [6, 2, 1])
    lines = layout(paragraphs, rng)
    if rng.random() < 0.2:
        lines = layouts.scrambled(lines, rng)
    if rng.random() < 0.6:
        form_feeds = rng.random() < 0.5
        if language == "pt":
            lines = add_furniture(lines, phrases, [[]], rng, form_feeds=form_feeds)
        else:
            header = [noise(line) for line in phrases.lines(f"<{language}_header>", rng)]
            number = [noise(str(rng.randint(1, 40)))]
            lines = layouts.paginated(lines, lambda: (number, header), rng, form_feeds)
    return layouts.flat(lines) if rng.random() < 0.25 else lines


def _restyled(paragraph: str, rng: Random) -> str:
    """Put a short paragraph in capitals now and then, as titles and signatures often are."""
    return paragraph.upper() if len(paragraph) < SHORT and rng.random() < 0.15 else paragraph


def _without_accents(text: str) -> str:
    """Drop the accents of a text, as some extractors do."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
