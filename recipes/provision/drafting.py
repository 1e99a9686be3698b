"""New bills out of published law, in the styles of people who draft less tidily."""

import re
from random import Random

from segcli.training.parts import CUT, EITHER, PARAGRAPH, TEXT, Part, Parts
from segcli.training.phrases import Phrases

_LABEL = re.compile(
    r"""(?P<quote>["“]?)(?:
        Art(?:igo|\.)?\s*(?P<article>\d+)(?:\s?[º°]|o\b)?(?P<letter>-[A-Z]\b)?
      | §\s*(?P<paragraph>\d+)(?:\s?[º°]|o\b)?(?!-[A-Z]\b)
      | (?P<sole>Par[aá]grafo\ [uúUÚ]nico)
      | (?P<inciso>[IVXL]+)\s*[-–]
      | (?P<alinea>[a-z])\)
    )[\s.:–-]*(?=[^\s.…:–-])""",
    re.VERBOSE,
)
_STYLES = {
    "article": "[Art. |Art. |Art. |Art.|Art |Artigo |Artigo |ART. |ARTIGO |art. |art ]{}"
    "[º|º|°|o|.º||][ | |. |. | - | – |- |: |.- ]",
    "paragraph": "[§ |§ |§ |§|§|Parágrafo |§. ]{}[º|º|º|o|][ | |. | - | – |- |: ]",
    "sole": "[Parágrafo único|Parágrafo Único|PARÁGRAFO ÚNICO|§ único|§ Único][. |. |: | - | – | ]",
    "inciso": "[{} - |{} – |{} – |{}. |{}) |{}- |{}-|{} -|{}.- |{} |Inciso {} - |({}) |{}: ]",
    "alinea": "[{}) |{}) |{}) |{})|{}. |{} - |({}) |{} ) |{}.) |a{}) ]",
}
_BULLETS = ["• ", "• ", "- ", "- ", "– ", "* ", "1. ", "1) ", "1 - ", "1.1. ", "1.1 ", "10. "]
_HEADING = re.compile(r"(?i)((?:cap[ií]tulo|t[ií]tulo|(?:sub)?se[cç][aã]o|livro) \S+) (?=\w)")
_NOTE = re.compile(r" ?\((?:Reda[cç]|Inclu[ií]d|Vide|Vig[eê]ncia|Regulamento)[^()]*\)")
_REFERENCE = re.compile(r"(?<= )(?:arts?\.|artigo|inciso|par[aá]grafo [uú]nico|[Aa]nexos?)(?= )")


def is_provision(part: Part) -> bool:
    """Return whether a part opens with the label of an article or of one of its items."""
    return bool(_LABEL.match(part.text))


def restyled(document: Parts, phrases: Phrases, rng: Random) -> Parts:
    """Return the same provisions with another drafter's labels, capitals and punctuation."""
    styles = {kind: phrases.expand(s, rng) for kind, s in _STYLES.items() if rng.random() < 0.6}
    if rng.random() < 0.15:
        styles[rng.choice(["inciso", "alinea", "alinea"])] = rng.choice(_BULLETS)
    if rng.random() < 0.02:
        styles["article"] = rng.choice(["{}º. ", "{}º - ", "Art. ... ", "Art. X. "])
    capitalise = rng.random() < 0.35
    upper_references = rng.random() < 0.3
    lower_numerals = rng.random() < 0.03
    unpunctuated = rng.choice([0, 0.02, 0.02, 0.1, 0.6])
    ending = rng.choice(";;;;;.,")
    captioned = rng.random() < 0.08
    heading = rng.choice([r"\1 ", r"\1 - ", r"\1 – ", "\\1\n", "\\1\n"])

    def restyle(text: str) -> str:
        found = _LABEL.match(text)
        if not found:
            return _HEADING.sub(heading, text, 1) if _HEADING.match(text) else text
        kind = next(kind for kind in _STYLES if found[kind])
        label, body = found[0], text[found.end() :]
        if kind in styles and not found["letter"]:
            number = found[kind]
            if kind == "inciso" and lower_numerals:
                number = rng.choice([number.lower(), number.replace("I", "l")])
            label = found["quote"] + styles[kind].format(number)
        if captioned and kind in ("inciso", "alinea"):
            body = phrases.expand("<caption>[ – | - |: |: ]", rng) + body
        if capitalise:
            body = body[0].upper() + body[1:]
        if upper_references:
            body = _REFERENCE.sub(lambda m: rng.choice([str.title, str.upper])(m[0]), body)
        if rng.random() < unpunctuated:
            body = body.rstrip(".;:") or body
        return label + (body[:-1] + ending if body[-1] == ";" else body)

    styled = []
    for part in document:
        head, *tail = restyle(_NOTE.sub("", part.text) or part.text).split("\n")
        styled += [part.with_text(head), *(Part(line, TEXT) for line in tail)]
    return styled


def quoted(provisions: Parts, phrases: Phrases, rng: Random) -> Parts:
    """Return provisions as an amendment quotes them, with dots for what it leaves alone."""
    dots = phrases.expand("<omission>", rng) if rng.random() < 0.9 else "[...]"
    opening, closing = rng.choice(["“”", "“”", "“”", '""', '""', "‘’", ("", "")])
    lines = []
    for part in provisions:
        if (found := _LABEL.match(part.text)) and rng.random() < 0.3:
            part = part.with_text(found[0] + dots)
        lines.append(part)
        for _ in range(rng.choice([0, 0, 0, 1, 1, 2, 3])):
            lines.append(
                Part(phrases.expand("<omission>", rng) if rng.random() < 0.3 else dots, TEXT)
            )
    lines[0] = lines[0].with_text(opening + lines[0].text.lstrip('“"'))
    lines[-1] = lines[-1].with_text(lines[-1].text + closing)
    if end := rng.choice(["", "", "(NR)", "(NR)", "(NR)", "(NR).", "(AC)", "."]):
        lines.append(Part(end, TEXT, gap="" if end == "." else rng.choice([" ", " ", "", "\n"])))
    return lines


def with_lookalikes(document: Parts, phrases: Phrases, rng: Random) -> Parts:
    """Add hard negatives: provisions that name a house, an address or a signature."""
    result = []
    for part in document:
        found = _LABEL.match(part.text)
        words = part.text.split(" ")
        draw = rng.random()
        if not found or draw > 0.3:
            result.append(part)
        elif draw < 0.04:
            result.append(part.with_text(found[0] + " ".join(phrases.lines("<e_rule>", rng))))
        elif draw < 0.06:
            result.append(part.with_text(part.text.rstrip(".;:") + ":"))
            end = rng.choice(["", "", ";", ","])
            for _ in range(rng.randint(2, 5)):
                result.append(Part(" ".join(phrases.lines("<body>", rng)) + end, PARAGRAPH))
        elif len(words) > 8:
            at = rng.randint(6, len(words) - 1)
            with_mention = [*words[:at], phrases.expand("<mention>", rng), *words[at:]]
            # Wrapping may leave it alone on a line.
            text = " ".join(with_mention).replace("¶ ", "¶").replace("¶", rng.choice("  ¶"))
            head, *tail = text.split("¶")
            result += [part.with_text(head), *(Part(line, TEXT) for line in tail if line.strip())]
        else:
            result.append(part)
    return result


class BillDrafter:
    """Puts provisions, summaries and justifications from the corpus into the frame of a bill."""

    def __init__(self, phrases: Phrases, summaries: list[str], prose: list[Parts]):
        self.phrases = phrases
        self.summaries = summaries
        self.prose = prose

    def bill(self, provisions: Parts, rng: Random) -> Parts:
        """Return provisions with a bill's title, summary, enacting clause and ending."""
        head = self._phrase("<title>", rng)
        if rng.random() < 0.6:
            head += self._phrase("<author>", rng, TEXT)
        summary = self._summary(rng)
        if rng.random() < 0.95:
            head.append(summary)
        if rng.random() < 0.75:
            head += self._phrase("<enact>", rng)
        if rng.random() < 0.4:
            cut = rng.randrange(len(provisions))
            amend = self._phrase("Art. #º <amend>", rng)
            inner = quoted(provisions[cut : cut + 4], self.phrases, rng)
            provisions = provisions[:cut] + amend + inner + provisions[cut + 4 :]
        if rng.random() < 0.6:
            provisions = provisions + self._phrase("Art. #º <in_force>", rng)
        return head + provisions + self.ending(rng)

    def amendment(self, provisions: Parts, rng: Random) -> Parts:
        """Return an amendment that strikes things out, or quotes some of the provisions."""
        head = self._phrase("<amendment>", rng)
        if rng.random() < 0.3:
            head += self._phrase("[<author>|(À <law>)|(ao PL nº ####, de <year>)]", rng, EITHER)
        if rng.random() < 0.6:
            head = [*self._phrase("<title>", rng), self._summary(rng), *head]
        for at in range(0, min(len(provisions), rng.randint(1, 9)), 3):
            if rng.random() < 0.3:
                head += self._phrase("<strike>", rng)
            elif rng.random() < 0.1:
                head += self._phrase("Suprimam-se [os seguintes dispositivos |]da <law>:", rng)
                style = rng.choice(["- ", "• ", "a) ", "I - ", "1. "])
                for _ in range(rng.randint(2, 5)):
                    head += self._phrase(style + "[o |]<target>[| da <law>][;|;|; e]", rng)
            else:
                head += self._phrase("<instruct>", rng)
                head += quoted(provisions[at : at + 3], self.phrases, rng)
        return head + self.ending(rng)

    def ending(self, rng: Random) -> Parts:
        """Return what may follow the provisions: a closing, an annex and a justification."""
        parts = self._closing(rng) if rng.random() < 0.55 else []
        if rng.random() < 0.2:
            parts += self._phrase("<annex>", rng)
            if rng.random() < 0.5:
                name = rng.choice(self.summaries)[:60].strip()
                parts.append(Part(rng.choice([name, name.upper()]), EITHER))
            parts += self._paragraphs(rng)
        if rng.random() < 0.8:
            parts += self._phrase("<justification>", rng)
            parts += self._paragraphs(rng)
            parts += self._closing(rng) if rng.random() < 0.4 else []
        return parts

    def _paragraphs(self, rng: Random) -> Parts:
        """Return a few paragraphs of a real justification."""
        texts = [part.text for part in rng.choice(self.prose)[: rng.randint(1, 4)]]
        if rng.random() < 0.3:  # short ones too
            texts = [
                " ".join(text.split()[: rng.randint(5, 25)]).rstrip(",.") + "." for text in texts
            ]
        return [Part(texts[0]), *(Part(text, PARAGRAPH) for text in texts[1:])]

    def _closing(self, rng: Random) -> Parts:
        """Return a place and date, and the signers."""
        signers = self._phrase("<signer>", rng, TEXT)
        if rng.random() < 0.1:
            return [Part(signers[0].text), *signers[1:]]
        return self._phrase("<closing>", rng) + signers

    def _summary(self, rng: Random) -> Part:
        """Return a real summary, at times in another style."""
        text = rng.choice(self.summaries)
        word, _, rest = text.partition(" ")
        forms = [text] * 6 + [f"{word.upper()} {rest}", f"“{text}”", f"Ementa: {text}"]
        forms += [
            text.upper(),
            text.rstrip("."),
            " ".join(text.split()[: rng.randint(3, 6)]).rstrip(",.") + ".",
        ]
        return Part(rng.choice(forms))

    def _phrase(self, template: str, rng: Random, first: int = CUT) -> Parts:
        """Return the lines of an expanded template as one segment."""
        head, *tail = self.phrases.lines(template, rng)
        return [Part(head, first), *(Part(line, TEXT) for line in tail)]
