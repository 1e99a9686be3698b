"""Chooses the line breaks in prose from a model's probabilities, as edits or as cuts."""

from typing import NamedTuple

import numpy as np

from segcli.core.breaks import Abbreviations, Lengths, Places, balanced, likely
from segcli.core.labels import Label
from segcli.core.types import Flags, Floats, Ints
from segcli.markup.base import line_start
from segcli.markup.patterns import BETWEEN_CHINESE_SENTENCES
from segcli.markup.prose import Prose
from segcli.markup.rewriting import Edit

MIN_PROB = 0.03  # a candidate below this is passed over, unless a cap may need it
INDENT = "    "  # one of SemBr's levels


class BreakSettings(NamedTuple):
    """What the options, the unit and the model say about where lines break."""

    threshold: float | None  # None takes the likeliest label
    max_length: int | None
    abbreviations: Abbreviations
    has_sembr_labels: bool
    line_lengths: Lengths | None  # a line outside these has a cost
    breaks_after_wide_stops: bool  # each Chinese sentence gets its line, whatever the model says


class _Candidates:
    """Where a line could start: after each gap between words, and at each unspaced break.

    An array has an entry for each, in order, and means what it does in `Prose`.
    """

    def __init__(self, prose: Prose, unspaced: Ints, token_starts: Ints):
        rows = prose.joined_starts.searchsorted(unspaced)
        in_text = prose.text_offsets[unspaced]
        self.is_gap = np.insert(np.ones(len(prose.joined_starts), bool), rows, False)
        self.joined_starts = np.insert(prose.joined_starts, rows, unspaced)
        self.word_starts = np.insert(prose.word_starts, rows, in_text)
        self.gap_starts = np.insert(prose.gap_starts, rows, in_text)
        self.passage_ids = np.insert(prose.passage_ids, rows, prose.passage_ids[rows - 1])
        self.has_space = np.insert(prose.has_space, rows, False)
        self.has_newline = np.insert(prose.has_newline, rows, False)
        self.is_fixed = np.insert(prose.is_fixed, rows, False)
        self.must_break = np.insert(prose.must_break, rows, False)
        starts_token = prose.joined_mask(token_starts)[unspaced]
        self.may_break = np.insert(prose.may_break, rows, starts_token)


class LineBreaks:
    """The breaks of one `Prose`, given the label probabilities of each token of its `joined`."""

    def __init__(self, settings: BreakSettings, prose: Prose, starts: Ints, probs: Floats):
        self.settings = settings
        self.prose = prose
        # Only SemBr's models know where LaTeX's "%" breaks and indents go.
        self.in_sembr_style = settings.has_sembr_labels and bool(prose.markup.join_marker)
        if prose.markup.join_marker and not self.in_sembr_style:
            unspaced = prose.unspaced_breaks(BETWEEN_CHINESE_SENTENCES)
        else:
            unspaced = prose.unspaced_breaks()
        self.candidates = _Candidates(prose, unspaced, starts)
        tokens = starts.searchsorted(self.candidates.joined_starts)
        padded = np.pad(probs, ((0, 0), (0, 1)))  # the end of the text has no token
        self.probs, self.levels = self._break_probs(padded[:, tokens])
        self.indents = prose.indents(from_first_line=self.in_sembr_style)
        self.is_break = self._choose()

    def _break_probs(self, label_probs: Floats) -> tuple[Floats, Ints]:
        """Return the probability of a break at each candidate, and its level of indent."""
        has_space = self.candidates.has_space
        levels = np.zeros(len(has_space), np.int64)
        if not self.settings.has_sembr_labels:
            probs = label_probs[Label.SEGMENT]
        elif self.settings.threshold is None:
            probs, levels = _sembr_best_label(label_probs, has_space)
        else:
            probs, levels = _sembr_any_label(label_probs, has_space)
        if self.in_sembr_style:
            return probs, levels
        if self.settings.breaks_after_wide_stops:
            probs = np.where(self.candidates.is_gap, probs, 1.0)  # the end of a Chinese sentence
        return probs, np.zeros_like(levels)

    def _choose(self) -> Flags:
        """Flag the candidates where a line starts."""
        settings = self.settings
        threshold = 0.5 if settings.threshold is None else settings.threshold
        eligible = self._eligible(threshold)
        places = self._places().take(eligible)
        is_break = np.zeros(len(eligible), bool)
        if settings.line_lengths:
            is_break[eligible] = balanced(
                places, threshold, settings.line_lengths, settings.max_length
            )
        else:
            is_break[eligible] = likely(places, threshold, settings.max_length)
        return is_break

    def _eligible(self, threshold: float) -> Flags:
        """Flag the candidates that must break, or that may and are worth weighing."""
        abbreviations = self.settings.abbreviations
        eligible = self.candidates.may_break.copy()
        if not self.settings.max_length:
            eligible &= self.probs > min(MIN_PROB, threshold)
        if abbreviations:
            for row in np.flatnonzero(eligible).tolist():
                offset = self.candidates.joined_starts[row]
                eligible[row] = not abbreviations.precede(self.prose.joined, offset)
        return eligible | self.candidates.must_break

    def _places(self) -> Places:
        """Return the candidates with the columns from which the lengths of lines follow."""
        candidates = self.candidates
        columns = self.prose.columns
        marker_widths = np.where(candidates.has_space, 0, len(self.prose.markup.join_marker))
        left = columns[candidates.joined_starts - candidates.has_space] + marker_widths
        return Places(
            left=left,
            right=columns[candidates.joined_starts],
            # Margins matter only to a cap.
            margin=self._margin_widths() if self.settings.max_length else np.zeros_like(left),
            forced=candidates.must_break,
            probs=self.probs,
        )

    def _margin_widths(self) -> Ints:
        """Return how many characters would stand before each candidate if it started a line."""
        candidates = self.candidates
        by_passage = np.array([*map(len, self.indents), 0])
        widths = by_passage[candidates.passage_ids] + len(INDENT) * self.levels
        starts = candidates.word_starts[candidates.must_break].tolist()
        text = self.prose.text
        widths[candidates.must_break] = [start - line_start(text, start) for start in starts]
        return widths

    def edits(self) -> list[Edit]:
        """Return the edits that make each break, and make each other gap one space."""
        candidates = self.candidates
        is_one_space = (
            (candidates.word_starts - candidates.gap_starts == 1)
            & ~candidates.has_newline
            & ~self.prose.is_tab[candidates.gap_starts]
        )
        may_change = self.is_break | (candidates.is_gap & ~is_one_space)
        rows = np.flatnonzero(may_change & ~candidates.is_fixed)
        edits = []
        for start, end, passage, is_gap, is_break, level in zip(
            candidates.gap_starts[rows].tolist(),
            candidates.word_starts[rows].tolist(),
            candidates.passage_ids[rows].tolist(),
            candidates.is_gap[rows].tolist(),
            self.is_break[rows].tolist(),
            self.levels[rows].tolist(),
            strict=True,
        ):
            if is_break:
                marker = "" if is_gap else self.prose.markup.join_marker
                gap = f"{marker}\n{self.indents[passage]}{INDENT * level}"
            else:
                gap = " "
            if self.prose.text[start:end] != gap:
                edits.append(Edit(start, end, gap, passage))
        return edits

    def cuts(self) -> dict[int, float]:
        """Return where each line of the reflow would start in the text, with its probability."""
        candidates = self.candidates
        newlines = self.prose.newlines
        rows = candidates.gap_starts.searchsorted(newlines, "right") - 1
        outside_gap = newlines >= candidates.word_starts[rows]
        kept = newlines[candidates.must_break[rows] | outside_gap]
        cuts = dict.fromkeys([0, *kept.tolist()], 1.0)
        made = self.is_break & ~candidates.must_break
        offsets = candidates.gap_starts[made].tolist()
        cuts.update(zip(offsets, self.probs[made].tolist(), strict=True))
        return dict(sorted(cuts.items()))


# SemBr's labels are: no break; a break at a space, for each level; a "%" break, for each level.


def _sembr_best_label(label_probs: Floats, has_space: Flags) -> tuple[Floats, Ints]:
    """Return scores and levels for SemBr's argmax: over 0.5 where one break label beats all."""
    spaced, unspaced = np.split(label_probs[1:], 2)
    by_level = np.where(has_space, np.maximum(spaced, unspaced), unspaced)
    best = by_level.max(axis=0)
    # Where there is no space, a label that needs one is a vote against a break.
    rival = np.maximum(label_probs[0], np.where(has_space, 0, spaced.max(axis=0)))
    return best / np.maximum(best + rival, 1e-9), by_level.argmax(axis=0)


def _sembr_any_label(label_probs: Floats, has_space: Flags) -> tuple[Floats, Ints]:
    """Return the total probability of SemBr's break labels that fit, and the likeliest level."""
    spaced, unspaced = np.split(label_probs[1:], 2)
    by_level = np.where(has_space, spaced + unspaced, unspaced)
    return by_level.sum(axis=0), by_level.argmax(axis=0)
