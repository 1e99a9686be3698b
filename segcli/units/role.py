"""The parts of a judgment: its facts, its reasoning and its decision."""

import re
from collections.abc import Iterable, Iterator

from segcli.core.blocks import sentences, tokenize_blocks
from segcli.core.decoders import RoleDecoder
from segcli.core.labels import ROLES
from segcli.core.pause import PAUSE, Pause
from segcli.core.streams import TokenizedText
from segcli.core.text import Slice
from segcli.document import Document
from segcli.errors import OptionError
from segcli.legal.languages import any_of
from segcli.options import Options, as_list
from segcli.plan import Plan
from segcli.regions.segments import Fields, SegmentBuilder
from segcli.regions.text import TextRegion
from segcli.units.base import Unit
from segcli.units.sentence import SentenceSplitter


class RoleUnit(Unit):
    """Gives each sentence a role, and cuts where the role changes."""

    def check(self, options: Options) -> None:
        """Refuse a threshold, which roles have no use for."""
        if options.threshold is not None:
            raise OptionError("each sentence takes its likeliest role; leave out --threshold")

    def check_reflow(self, options: Options) -> None:
        """Refuse a reflow, which cannot show roles."""
        raise OptionError("roles cannot be shown in a reflow; give --format lines or jsonl")

    def inspect(self, document: Document, markup: str) -> None:
        """Leave every judgment as running text."""

    def text_region(self, document: Document, plan: Plan) -> TextRegion:
        """Return a region that reads the document a sentence at a time and cuts between roles."""
        blocks = sentences(document.text, SentenceSplitter(plan.options))
        decoder = RoleDecoder()
        builder = _RoleBuilder(document, plan, decoder)
        pieces = tokenize_blocks(blocks, plan.model.featurize)
        return TextRegion(_noting_rulings(pieces, decoder), decoder, builder)


def _noting_rulings(
    pieces: Iterable[TokenizedText | Pause], decoder: RoleDecoder
) -> Iterator[TokenizedText | Pause]:
    """Pass the sentences on, and tell the decoder which have an operative verb."""
    verbs = any_of(lambda language: language.operative_verbs).replace(" ", r"\s+")
    verb = re.compile(rf"\b{verbs}\b", re.IGNORECASE)
    origin = 0
    for piece in pieces:
        if piece is not PAUSE:
            starts = piece.tokens.starts
            offsets = [origin + found.start() for found in verb.finditer(piece.text)]
            rows = starts.searchsorted(offsets, "right") - 1
            decoder.rulings += sorted(set(starts[rows].tolist()))
            origin += len(piece.text)
        yield piece


class _RoleBuilder(SegmentBuilder):
    """Adds to each segment the role that the decoder found for it."""

    def __init__(self, document: Document, plan: Plan, decoder: RoleDecoder):
        super().__init__(document, plan)
        self.decoder = decoder
        self.kept = as_list(plan.options.roles) or ROLES

    def annotate(self, slices: list[Slice], is_last: bool) -> Iterable[tuple[Slice, str, Fields]]:
        """Yield each slice of a role that is kept, with its text and its role."""
        for whole in slices:
            text = self.joiner.read(whole.raw)  # even if it is dropped, as the joiner learns words
            role = self.decoder.role_at(whole.start)
            if role in self.kept:
                yield whole, text, {"role": role}


UNIT = RoleUnit()
