"""What each provision is, and its place in the law."""

import re
from typing import NamedTuple
from unicodedata import normalize

from segcli.legal.labels import ARTICLE, PARAGRAPH, PART, Label, division, readings
from segcli.legal.language import Language
from segcli.legal.quoting import OPENING, Quotes
from segcli.legal.recognition import is_title
from segcli.segment import Kind, Section

KINDS: tuple[Kind, ...] = "article", "paragraph", "inciso", "alinea", "item"  # by rank
LONGEST_HEADING = 200  # every provision under it repeats it
_ANNEX = -1  # as the rank of a heading

_PREAMBLE = re.compile(
    r"(?i)(?:considerando|fa[cç]o saber|be it enacted|resolved\b|whereas|vu |vist[aoie] |sabed"
    r"|auf ?grund|gestützt|en su virtud|[oa] (?:president|prefeit|governador|congresso|senado fed"
    r"|c[aâ]mara|assembl|mesa|ministr|povo)\w* .*\b(?:atribui|decret|resolv|aprov|sancion|promulg))"
)
_ENACTS = re.compile(
    r"(?i)\b(?:decreta|resolve|promulg\w+|lei|ley|legge|suit|dispongo|décrète|arrête|ordina"
    r"|verordnet|beschlossen|beschliesst) ?:$"
)
_ANNEX_HEADING = re.compile(
    r"(?i:anexos?\b|(?:annexe?|anlage|anhang|allegato|schedule)(?:$| (?:[IVX]+|\d+|[A-Z])\b))"
    r"(?!,| (?:of|to|is|de|du|del|der|des|zu)\b)"
)
_INSTRUCTION = re.compile(r"\w+-se\b")
_SUMMARY = re.compile(r"\W?(?i:ementa|s[uú]mula|disp[oõ]e|altera|institui|estabelece|to [a-z])")
_CLOSING = re.compile(
    r"(?i:sala d[ae]s? (?:sess|comiss|reuni)|plen[aá]rio\b.*,|pa[cç]o m|pal[aá]cio .*,"
    r"|fait (?:à|le) |dado en |dat[ao] a [A-Z]|done at |approved \w+ \d|passed the (?:sen|hou))"
    r"|[^:;]{2,90}?, (?:em |aos? |den |le |a |el |addì )?[\d_]{0,4}[º°o.]? ?(?:de )?[^\W\d]+"
    r" (?:de )?\d{4}(?:[.;,]? ?$|[.;,]? [\dA-Z])"
)


def _is_closing(text: str) -> bool:
    return len(text) < 300 and bool(_CLOSING.match(text))


class Place(NamedTuple):
    kind: Kind
    path: tuple[str, ...]
    headings: tuple[str, ...]


class Outline:
    """Follows one document."""

    def __init__(self, language: Language):
        self.language, self.before = language, ""
        self.section: Section = "body"
        self.style = ""  # of the document's first label
        self.kind: Kind | None = None  # of the segment before
        self._begin()

    def _begin(self) -> None:
        self.quotes, self.is_head = Quotes(self.language == "pt"), True
        self.headings: tuple[str, ...] = ()
        self.ranks: list[int] = []

    def place(self, text: str, section: Section) -> Place:
        """`text` is the next segment, without its noise."""
        if not text:
            return Place("text", (), self.headings)
        text = normalize("NFC", text).lstrip("\ufeff\u200b")
        is_new, self.section = section != self.section, section
        may_be_annex = section == "annex" or (self.language != "pt" and not self.is_head)
        if (is_new and section != "body") or (may_be_annex and _ANNEX_HEADING.match(text)):
            self._begin()
            self.is_head, place = False, self._heading(text, _ANNEX)
        elif section == "justification":  # what it cites is no part of the bill
            place = Place("closing" if _is_closing(text) else "text", (), self.headings)
        else:
            if is_new:
                self._begin()
            place = self._provision(text)
        self.before, self.kind = text, place.kind
        return place

    def _provision(self, text: str) -> Place:
        mark, is_announced = "", self.before.rstrip(" .…“").endswith((":", "—", "--"))
        if found := OPENING.match(text):
            mark, text = found[1], text[found.end() :]
        labels = readings(text, self.language)
        rank = division(text) if not labels or self.language == "de" else None
        labels = () if rank is not None else labels and self._meant(labels, text, mark)
        if not labels and rank is None:
            if kind := self._frame(text):
                return Place(kind, (), self.headings)
            mark = mark if is_announced else ""
        quote = self.quotes.follow(mark, text, labels, self.before, is_announced)
        levels = quote.levels
        if rank is not None:
            levels.open, self.is_head = [], False
            is_own = len(self.quotes.open) == 1
            return (
                self._heading(text, rank) if is_own else Place("heading", quote.path, self.headings)
            )
        if not labels:
            is_part = is_announced or text[:4].lower() == "pena"
            levels.is_interrupted = not is_part
            path = levels.names() if is_part else levels.names(PARAGRAPH)
            return Place("text", quote.path + path, self.headings)
        self.is_head, rank = False, levels.add(labels, is_announced)
        while labels[0].style[1:3] == "()" and text[labels[0].end :][:1] == "(":  # as in "(c)(1)"
            if labels := readings(text := text[labels[0].end :][:40], self.language):
                rank = levels.add(labels, is_announced=True)
            else:
                break
        return Place(KINDS[rank], quote.path + levels.names(), self.headings)

    def _meant(self, labels: tuple[Label, ...], text: str, mark: str) -> tuple[Label, ...]:
        """Labels that only their neighbours can tell."""
        label, levels = labels[0], self.quotes.open[0].levels
        if label.rank == ARTICLE and label.name[-2:] in ("-A", "-O", "-E"):
            is_added = mark or len(self.quotes.open) > 1 or label.number != levels.article + 1
            if not is_added and text[label.end :][:1] == " ":  # "Art. 2º-A Lei 7 passa a"
                return (label._replace(name=label.name[:-2]),)
        self.style = self.style or label.style
        if self.language == "en" and label.style == self.style and label.style in ("1.0", "10"):
            return (label._replace(rank=ARTICLE),)  # "2. Findings" is a section
        return labels

    def _frame(self, text: str) -> Kind | None:
        """The kind of a segment with no label, if it stands outside the articles."""
        if self.kind == "closing" and is_title(text):
            self._begin()
        if _is_closing(text) and not (self.is_head and is_title(text)):
            self.quotes = Quotes(self.language == "pt")
            return "closing"
        if not self.is_head:
            if self.kind == "closing" and len(text) < 100:
                return "closing"
            is_caption = self.language == "pt" and len(text) < 100 and text[-1:].isalpha()
            is_listed = self.before.endswith((":", ";")) or len(self.quotes.open) > 1
            return "heading" if is_caption and not is_listed and self.kind != "text" else None
        if _INSTRUCTION.match(text):
            return "text"
        if _SUMMARY.match(text):
            return "summary"
        if _PREAMBLE.match(text, 0, 1500) or (text[-1:] == ":" and _ENACTS.search(text[-20:])):
            return "preamble"
        if is_title(text) and (self.kind != "title" or text[:6].isupper()):
            return "title"
        if self.kind is None and len(text) < 300 and text[-1:] not in ".:;":
            return "title"
        return "summary" if self.kind == "title" else "text"

    def _heading(self, text: str, rank: int) -> Place:
        ranks = self.ranks
        deeper = (at for at, other in enumerate(ranks) if rank < other < PART)
        depth = ranks.index(rank) if rank in ranks else next(deeper, len(ranks))
        self.ranks, enclosing = [*ranks[:depth], rank], self.headings[:depth]
        self.headings = (*enclosing, text[:LONGEST_HEADING])
        return Place("heading", (), enclosing)
