"""What a unit says about its kind of cut. The defaults suit a model that reads words."""

from collections.abc import Iterable
from functools import cache

from segcli import registry
from segcli.core.candidates import stream_candidates
from segcli.core.decoders import BoundaryDecoder
from segcli.core.pause import Pause
from segcli.core.streams import TokenizedText, tokenize_stream
from segcli.document import Document
from segcli.errors import OptionError
from segcli.markup.languages import MARKUP_HEAD, by_content
from segcli.models.runner import candidate_rule
from segcli.options import AUTO, Options
from segcli.plan import Plan
from segcli.regions.base import Region
from segcli.regions.segments import SegmentBuilder
from segcli.regions.text import TextRegion

PLAIN = AUTO, "text"  # the values of --markup under which a text may have none
NOISE_OPTIONS = "remove_noise", "max_noise_length", "only_noise"
SURE_OF_MARKUP = 3  # signs of a markup that outweigh a doubt


class Unit:
    """A kind of cut."""

    bundled_model: str | None = None  # if it does not have the unit's name
    prefers_reflow = False  # whether its default format is a reflow
    own_options: tuple[str, ...] = ()  # those that imply this unit
    has_noise_stage = False  # whether the provision model can find noise for it first
    takes_min_length = False  # whether it can join short segments
    balances_lines = False  # whether a reflow weighs the lengths of its lines

    def check(self, options: Options) -> None:
        """Raise an OptionError if these options make no sense for this unit."""

    def check_reflow(self, options: Options) -> None:
        """Raise an OptionError if this unit cannot make a reflow with these options."""
        if options.remove_noise or options.only_noise:
            raise OptionError("a reflow drops no text; leave out --remove-noise")

    def inspect(self, document: Document, markup: str) -> None:
        """Settle a document's markup, and all else that its opening decides.

        `markup` is what the options and the file's name say. Without any, segments come from
        running text, which is faster.
        """
        if document.is_reflow or markup not in PLAIN:
            document.markup = detect_markup(document, markup)

    def regions(self, document: Document, plan: Plan) -> Iterable[Region | Pause]:
        """Return the regions that the model reads a document in."""
        if document.markup is None:
            return [self.text_region(document, plan)]
        from segcli.regions.prose import prose_regions  # running text starts faster without it

        return prose_regions(document, plan, self.balances_lines)

    def text_region(self, document: Document, plan: Plan) -> TextRegion:
        """Return a document as running text."""
        return TextRegion(
            word_steps(document, plan),
            BoundaryDecoder(plan.threshold, plan.model.config.noise),
            SegmentBuilder(document, plan),
        )


@cache
def get_unit(name: str) -> Unit:
    """Return the unit of a name in the registry."""
    return registry.entry(registry.UNITS, name, "UNIT")


def word_steps(document: Document, plan: Plan) -> Iterable[TokenizedText | Pause]:
    """Tokenize running text, and keep the tokens that the network has a step for."""
    config = plan.model.config
    pieces = tokenize_stream(document.text, plan.model.tokenize)
    if config.reads_candidates:
        return stream_candidates(pieces, config.word_bits, candidate_rule(config))
    return pieces


def detect_markup(document: Document, markup: str) -> str:
    """Return `markup`, or for "auto" the one that the document's opening shows."""
    return by_content(document.text.head(MARKUP_HEAD)) if markup == AUTO else markup
