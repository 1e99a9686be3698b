"""Tells legislation in six languages from other text, by its opening."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import accumulate, islice

LAW_HEAD = 8000  # characters that decide; a fixed count, so the size of a read changes nothing

# These match text with no accents and no capitals.
_LABEL = re.compile(
    r"""[\n.:;](?:(?<=\n)|(?<!\.\w.)['"”»]? )[ \d"“«]{0,4}"""
    r"(?:(?:art ?\.?|artigo|articulo|article|articolo|artikel)"
    r" ?(?:[lrda]\.? ?\*?)?(?:\d[\d.-]*+[oa°]?|premier|primero|unico|unique)"
    r"|§ ?\d[\d.-]*+[a-z°]?|sec\. \d+[a-z]?\.|section \d+\. (?=short t)|paragrafo unico)"
    r"(?![,(\w]|(?<!\.) (?:d[aeiou]s?|dell?[ao']?|of|and|et|und|y|abs|al|ss?|nr|bgb|zpo)\b| §)"
)
_KIND = (
    r"(?:(?:projet[o]? de |proyecto de |proposta de |disegno di |real |joint |concurrent )?"
    r"(?:lei|ley|loi|legge|decreto?|resolu[czt]\w+|emenda|medida provisoria|portaria|ordonnance"
    r"|ordinanza|orden|reg[uo]?l[ae]mento?|regimento|constitu\w+|cod(?:igo|ice|e)|substitutivo"
    r"|arrete)\b|\w*(?:gesetz|ordnung|gesetzbuch)\b|public law|an act|a bill|chapter(?= \d+—))"
)
_TITLE = re.compile(rf"^\W*{_KIND}", re.MULTILINE)
_NUMBERED_TITLE = re.compile(rf"{_KIND}[^\n]{{0,25}}\d")
_ENACTMENT = re.compile(
    r"(?:decreta|resolve|promulg[ao]|dispongo|ordina|decrete|arrete|verordnet|beschliesst) ?:"
    r"|be it enacted|resolved(?:, (?:that|sec)| by the)|; whereas |in the senate of the u"
    r"|\dth congress|faco saber|a seguinte lei|la siguiente ley|la seguente legge|angeordnet:"
    r"|la loi dont la teneur|folgende gesetz beschlossen|passam? a vigorar|(?<!o )projeto de lei n"
    r"|emenda (?:n[o°. ]|aditiva|modificativa|supressiva|substitutiva)"
    r"|\b(?:suprima|acrescente|inclua)m?-se|\bde-se (?:nova|ao? )|verordnet d|auf grund des §"
)
_IN_FORCE = re.compile(r"entr\w+ (?:em|en|in) vig|\btritt\b.{0,80} in kraft")
# Judgments and terms of service have articles too.
_NO_LAW = re.compile(
    r"\b(?:court|tribunal|cour|corte|ecli|docket|case no|judgment|acordao|relatora?|appeal|urteil"
    r"|site|sitio web|website|terms|termos de uso|conditions generales|condizioni generali|agb"
    r"|privacy|siege social|contratante)\b"
)
# Terms of service and essays speak to their reader, and judgments of the parties.
_OTHER = frozenset(
    b"you your we vous votre vos voce usted tus nuestros nostri tuo tuoi wir unsere unserer unseren"
    b" unserem unseres recorrente appellant plaintiff plaintiffs complainant pourvoi ricorrente"
    b" klager klagers klagerin beklagte beklagten".split()
)
_LETTERS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256))
# "Art. 1 is fine" speaks of an article, and does not open one.
_MENTION = re.compile(r"Art\w*\.? ?\d+ (?=[a-z])(?!o\b|bis\b|ter\b|er\b)")
_ACCENTS = re.compile(r"[\u0300-\u036f]")


def _folded(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).lower()


def is_title(text: str) -> bool:
    return bool(_TITLE.match(_folded(text[:60])))


def is_legislation(head: str) -> bool:
    lines = _folded(_MENTION.sub("", head)).splitlines()
    text = "\n".join(filter(None, [" ".join(line.split()) for line in lines]))
    words = text.encode("ascii", "replace").translate(_LETTERS).split()
    needed = max(3, sum(map(_OTHER.__contains__, words)) / 2 + 1)
    if not _TITLE.match(text) and _NO_LAW.search(text, 0, 250) and not text.startswith("art."):
        needed += 3
    return any(total >= needed for total in accumulate(_signs(text)))


def _signs(text: str) -> Iterator[int]:
    """The quickest to find come first, as most laws need only a few."""
    labels = [found.start() for found in islice(_LABEL.finditer("\n" + text), 3)]
    is_article = labels[:1] == [0]
    yield len(labels) + 2 * is_article + (is_article or bool(_NUMBERED_TITLE.match(text)))
    yield bool(_TITLE.search(text, 0, 600))
    yield 2 * bool(_ENACTMENT.search(flat := text.replace("\n", " ")))
    yield bool(labels and _IN_FORCE.search(flat))
