"""From a model's chances to the breaks of one block of prose, as edits or as cuts."""

from typing import NamedTuple

import numpy as np

from segcli.core.breaks import Abbreviations, Lengths, Places, balanced, likely
from segcli.core.labels import Label
from segcli.core.types import Floats, Ints
from segcli.markup.prose import Prose
from segcli.markup.rewriting import Edit

UNLIKELY = 0.03  # a place below this is passed over, unless a cap may need it
LEVEL = "    "


class BreakSettings(NamedTuple):
    """What the options, the unit and the model say about where lines break."""

    threshold: float | None  # None takes the likeliest label
    max_length: int | None
    abbreviations: Abbreviations
    has_sembr_labels: bool
    line_lengths: Lengths | None  # a line outside these has a cost
    breaks_after_wide_stops: bool  # each Chinese sentence gets its line, whatever the model says


class LineBreaks:
    """Arrays have an entry for each gap between words, and each place that needs no gap."""

    def __init__(self, settings: BreakSettings, prose: Prose, starts: Ints, probs: Floats):
        self.settings, self.prose = settings, prose
        # Only SemBr's models know where LaTeX's "%" breaks and indents go.
        self.is_sembr = settings.has_sembr_labels and bool(prose.language.join)
        touching = prose.touching() if self.is_sembr or not prose.language.join else starts[:0]
        rows = prose.places.searchsorted(touching)
        self.is_gap = np.insert(np.ones(len(prose.places), bool), rows, False)
        self.places = np.insert(prose.places, rows, touching)
        self.starts = np.insert(prose.starts, rows, prose.origin[touching])
        self.after = np.insert(prose.after, rows, prose.origin[touching])
        self.passage = np.insert(prose.passage, rows, prose.passage[rows - 1])
        self.spaced, self.forced, self.held, self.broken = (
            np.insert(flags, rows, False)
            for flags in (prose.spaced, prose.forced, prose.held, prose.broken)
        )
        self.free = np.insert(prose.free, rows, prose.marked(starts)[touching])
        tokens = starts.searchsorted(self.places)
        self.probs, self.levels = self._read(np.pad(probs, ((0, 0), (0, 1)))[:, tokens])
        self.indents = prose.indents(from_first=self.is_sembr)
        self.chosen = self._choose()

    def _read(self, probs: Floats) -> tuple[Floats, Ints]:
        """The chance of a break at each place, and its level of indent."""
        levels = np.zeros(probs.shape[1], np.int64)
        if not self.settings.has_sembr_labels:
            found = probs[Label.SEGMENT]
        elif self.settings.threshold is None:
            # SemBr's argmax: over 0.5 only where one break label beats each of the other labels.
            spaced, touching = np.split(probs[1:], 2)
            kinds = np.where(self.spaced, np.maximum(spaced, touching), touching)
            best = kinds.max(axis=0)
            rival = np.maximum(probs[0], spaced.max(axis=0) * ~self.spaced)
            found = best / np.maximum(best + rival, 1e-9)
            levels = kinds.argmax(axis=0) * self.is_sembr
        else:
            spaced, touching = np.split(probs[1:], 2)
            kinds = np.where(self.spaced, spaced + touching, touching)
            found, levels = kinds.sum(axis=0), kinds.argmax(axis=0) * self.is_sembr
        if self.settings.breaks_after_wide_stops and not self.is_sembr:
            found = np.where(self.is_gap, found, 1.0)  # the end of a Chinese sentence
        return found, levels

    def _choose(self) -> np.ndarray:
        settings, prose, cap = self.settings, self.prose, self.settings.max_length
        threshold = 0.5 if settings.threshold is None else settings.threshold
        wanted = self.free & (bool(cap) | (self.probs > min(UNLIKELY, threshold)))
        if settings.abbreviations:
            for at in np.flatnonzero(wanted).tolist():
                wanted[at] = not settings.abbreviations.precede(prose.joined, self.places[at])
        wanted |= self.forced
        left = prose.columns[self.places - self.spaced] + len(prose.language.join) * ~self.spaced
        margins = self._margins() if cap else left
        places = Places(left, prose.columns[self.places], margins, self.forced, self.probs)
        lengths = settings.line_lengths
        chosen = np.zeros(len(wanted), bool)
        if lengths:
            chosen[wanted] = balanced(places.take(wanted), threshold, lengths, cap)
        else:
            chosen[wanted] = likely(places.take(wanted), threshold, cap)
        return chosen

    def _margins(self) -> Ints:
        margins = np.array([*map(len, self.indents), 0])[self.passage] + len(LEVEL) * self.levels
        starts = self.starts[self.forced].tolist()
        margins[self.forced] = [at - self.prose.text.rfind("\n", 0, at) - 1 for at in starts]
        return margins

    def edits(self) -> list[Edit]:
        text, join = self.prose.text, self.prose.language.join
        is_space = (self.starts - self.after == 1) & ~self.broken & ~self.prose.is_tab[self.after]
        rows = np.flatnonzero(~self.held & (self.chosen | (self.is_gap & ~is_space)))
        columns = self.after, self.starts, self.passage, self.chosen, self.is_gap, self.levels
        edits = []
        for start, end, passage, is_break, is_gap, level in zip(
            *(column[rows].tolist() for column in columns), strict=True
        ):
            new = f"{'' if is_gap else join}\n{self.indents[passage]}{LEVEL * level}"
            if text[start:end] != (new := new if is_break else " "):
                edits.append(Edit(start, end, new, passage))
        return edits

    def cuts(self) -> dict[int, float]:
        """Where each line of the reflow would start in the text, and the chance of that."""
        lines = self.prose.newlines
        gaps = self.after.searchsorted(lines, "right") - 1
        kept = lines[self.forced[gaps] | (lines >= self.starts[gaps])]
        made = self.chosen & ~self.forced
        cuts = dict.fromkeys([0, *kept.tolist()], 1.0)
        cuts.update(zip(self.after[made].tolist(), self.probs[made].tolist(), strict=True))
        return dict(sorted(cuts.items()))
