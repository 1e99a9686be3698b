"""From a model's chances to the breaks of one block of prose, as edits or as cuts."""

import numpy as np

from segcli.core.breaks import Places, balanced, likely
from segcli.core.labels import Label
from segcli.core.pooling import Floats
from segcli.core.tokens import Ints
from segcli.markup.prose import Prose
from segcli.markup.rewriting import Edit
from segcli.pipeline.plan import Plan

UNLIKELY = 0.03  # a place below this is passed over, unless a cap may need it
LEVEL = "    "


class Breaks:
    """Arrays have an entry for each gap between words, and each place that needs no gap."""

    def __init__(self, plan: Plan, prose: Prose, starts: Ints, chances: Floats):
        self.plan, self.prose = plan, prose
        # Only SemBr's models know where LaTeX's "%" breaks and indents go.
        self.is_sembr = plan.model.config.labels == "sembr" and bool(prose.language.join)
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
        self.chances, self.levels = self._read(np.pad(chances, ((0, 0), (0, 1)))[:, tokens])
        self.indents = prose.indents(from_first=self.is_sembr)
        self.chosen = self._choose()

    def _read(self, chances: Floats) -> tuple[Floats, Ints]:
        """The chance of a break at each place, and its level of indent."""
        levels = np.zeros(chances.shape[1], np.int64)
        if self.plan.model.config.labels != "sembr":
            found = chances[Label.SEGMENT]
        elif self.plan.threshold is None:
            # SemBr's argmax: over 0.5 only where one break label beats each of the other labels.
            spaced, touching = np.split(chances[1:], 2)
            kinds = np.where(self.spaced, np.maximum(spaced, touching), touching)
            best = kinds.max(axis=0)
            rival = np.maximum(chances[0], spaced.max(axis=0) * ~self.spaced)
            found = best / np.maximum(best + rival, 1e-9)
            levels = kinds.argmax(axis=0) * self.is_sembr
        else:
            spaced, touching = np.split(chances[1:], 2)
            kinds = np.where(self.spaced, spaced + touching, touching)
            found, levels = kinds.sum(axis=0), kinds.argmax(axis=0) * self.is_sembr
        if self.plan.unit == "line" and not self.is_sembr:
            found = np.where(self.is_gap, found, 1.0)  # the end of a Chinese sentence
        return found, levels

    def _choose(self) -> np.ndarray:
        plan, prose, cap = self.plan, self.prose, self.plan.max_length
        threshold = 0.5 if plan.threshold is None else plan.threshold
        wanted = self.free & (bool(cap) | (self.chances > min(UNLIKELY, threshold)))
        if plan.abbreviations:
            for at in np.flatnonzero(wanted).tolist():
                wanted[at] = not plan.abbreviations.precede(prose.joined, self.places[at])
        wanted |= self.forced
        left = prose.columns[self.places - self.spaced] + len(prose.language.join) * ~self.spaced
        margins = self._margins() if cap else left
        places = Places(left, prose.columns[self.places], margins, self.forced, self.chances)
        lengths = plan.unit == "line" and plan.model.config.line_lengths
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
        cuts.update(zip(self.after[made].tolist(), self.chances[made].tolist(), strict=True))
        return dict(sorted(cuts.items()))
