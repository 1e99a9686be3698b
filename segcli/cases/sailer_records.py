"""Turn judgments into SAILER's pre-training records."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from segcli.cases.judgments import Judgment
from segcli.cases.passages import segment_roles

_NUMBER = r"\d+(?:[./-]\d+)*[º°o]?(?:-?[A-Z]\b|[a-z]\b|[ -]?(?:bis|ter|quater)\b)?(?:\(\w{1,4}\))*"
_ONE = r"\b(?i:art(?:icle|igo|icolo|[ií]culo|ikel|\b\.?)|section|sec\.)|(?<![\w.])s\.|§"
_MANY = r"\b(?i:art(?:icles|igos|icoli|[ií]culos|[st]\b\.?)|sections)|(?<![\w.])ss\.|§§"
_AND = r"(?:, | (?:and|e|et|und|y) )"
_ARTICLE = re.compile(
    rf"(?:{_MANY}) ?(?:[LRD]\.? ?)?{_NUMBER}(?:{_AND}{_NUMBER}(?! (?:de \w+ de|[A-Z][a-z]+) \d))*"
    rf"|(?:{_ONE}) ?(?:[LRD]\.? ?)?{_NUMBER}"
    r"|第[零〇一二三四五六七八九十百千\d]+条(?:之[一二三四五六七八九十]+)?"
)


def to_sailer_records(judgments: Iterable[Judgment]) -> Iterator[dict[str, str]]:
    """Yield each judgment's facts, reasoning, cited articles and decision, under SAILER's keys."""
    for judgment, segments in segment_roles(judgments):
        fact, reasoning, decision = (
            " ".join(s.text for s in segments if s.role == role)
            for role in ("fact", "reasoning", "decision")
        )
        yield {
            "id": judgment.id,
            "fact": fact,
            "interpretation": reasoning,
            "articles": ",".join(cited_articles(f"{reasoning}\n{decision}")),
            "judgment": decision,
        }


def cited_articles(text: str) -> list[str]:
    """Return each article of law that a text cites, once, in its first spelling."""
    found: dict[str, str] = {}
    for citation in _ARTICLE.findall(unicodedata.normalize("NFC", text)):
        if not (citation[0] == "§" and citation[-1] in "º°o"):  # in Portuguese, a paragraph of one
            found.setdefault(citation.casefold(), citation.replace(", ", " "))
    return list(found.values())
