"""Hugging Face datasets on disk, with Ulysses's `input_ids` and `labels`."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import datasets
import numpy as np

from segcli.core.labels import Label
from segcli.core.tokens import Gap
from segcli.data.example import Example, Line
from segcli.data.markers import END, START, escape, unmarked
from segcli.errors import SegError, first_line
from segcli.models.folder import TOKENIZER
from segcli.models.loading import locate
from segcli.models.subwords import Subwords, read_subwords

IGNORED = -100
LONGEST_ROW = 1024
datasets.disable_progress_bars()


def read_dataset(folder: Path, tokenizer: str | None, model: str | None) -> Iterator[Example]:
    """Every split in turn. A row is a document, unless `instance_id` joins it to the next."""
    try:
        found = datasets.load_from_disk(str(folder.resolve()))
    except Exception as error:  # its own errors, and Arrow's
        raise SegError(f"{folder}: not a Hugging Face dataset: {first_line(error)}") from None
    for split in found.values() if isinstance(found, datasets.DatasetDict) else [found]:
        columns, subwords = set(split.column_names), None
        if not columns >= {"input_ids", "labels"}:
            raise SegError(f"{folder}: the dataset needs the columns input_ids and labels")
        if not columns >= {"text", "offset_mapping"}:
            if not (name := tokenizer or (folder if (folder / TOKENIZER).exists() else model)):
                raise SegError(f"{folder}: name what decodes its ids with --tokenizer or -m")
            subwords = read_subwords(locate(name, weights=False))
        rows = enumerate(split.with_format(None))
        for _, group in groupby(rows, lambda row: row[1].get("instance_id", row[0])):
            places = [(f"{folder}, row {number}", row) for number, row in group]
            lines = [(at, text) for at, row in places for text in _segments(row, subwords, at)]
            if (example := unmarked(lines)).text:
                yield example


def _segments(row: dict[str, Any], subwords: Subwords | None, place: str) -> Iterator[str]:
    """With noise markers. Of several noise starts before an end, only the last counts."""
    ids, labels = row["input_ids"], row["labels"]
    paired = isinstance(ids, list) and isinstance(labels, list) and len(ids) == len(labels)
    if not paired or any(label not in (IGNORED, *Label) for label in labels):
        raise SegError(f"{place}: each id needs a label from 0 to 3, or {IGNORED}")

    def text(begin: int, end: int) -> str:
        if subwords:
            return escape(subwords.decode(ids[begin:end], place))
        places = row["offset_mapping"]
        return escape(row["text"][places[begin][0] : places[end][0] if end < len(ids) else None])

    marks = [at for at, label in enumerate(labels) if label > 0 or not at]
    words: list[str] = []
    for begin, end in pairwise([*marks, len(ids)]):
        if labels[begin] == Label.SEGMENT:
            yield " ".join(words)
            words = []
        noisy = labels[begin] == Label.NOISE_START and labels[end : end + 1] != [Label.NOISE_START]
        words += [START, text(begin, end), END] if noisy else [text(begin, end)]
    yield " ".join(words)


def write_dataset(documents: Iterable[list[Line]], subwords: Subwords, folder: Path) -> None:
    """`text` and `offset_mapping` go along, as ids alone lose what the tokenizer lacks."""
    rows = [
        {"instance_id": number, **_row(Example.from_lines(lines), subwords)}
        for number, document in enumerate(documents)
        for lines in _fitting(document, subwords)
    ]
    if not rows:
        raise SegError("there are no examples to write")
    datasets.Dataset.from_list(rows).save_to_disk(str(folder))
    (folder / TOKENIZER).write_text(subwords.json, "utf-8")


def _fitting(lines: list[Line], subwords: Subwords) -> Iterator[list[Line]]:
    """As many whole segments as a row has room for, and at least one."""
    begin, room = 0, LONGEST_ROW - sum(map(len, subwords.frame))
    used = 0
    for at, (text, _) in enumerate(lines):
        size = len(subwords(text).ids)
        if used and used + size > room:
            yield lines[begin:at]
            begin, used = at, 0
        used += size
    yield lines[begin:]


def _row(example: Example, subwords: Subwords) -> dict[str, Any]:
    tokens, (before, after) = subwords(example.text), subwords.frame
    labels = np.where(tokens.gaps == Gap.JOINED, IGNORED, Label.NO_OP)
    # Spans with only a space between are one, as a second start would cancel the first.
    begins, ends = ({span[side] for span in example.noise or []} for side in (0, 1))
    # A token has one label, so noise that opens a segment goes to the one before.
    marks: list[tuple[Label, list[int]]] = [
        (Label.NOISE_END, [end for end in ends if end + 1 not in begins]),
        (Label.NOISE_START, [begin for begin in begins if begin - 1 not in ends]),
        (Label.SEGMENT, example.cuts()),
    ]
    for label, offsets in marks:
        places = tokens.starts.searchsorted(offsets)
        labels[places[places < len(labels)]] = label
    ids = [*before, *tokens.ids[:, 0].tolist(), *after]
    spans = np.column_stack([tokens.starts, tokens.ends]).tolist()
    return {
        "input_ids": ids,
        "attention_mask": [1] * len(ids),
        "labels": [IGNORED] * len(before) + labels.tolist() + [IGNORED] * len(after),
        "text": example.text,
        "offset_mapping": [[0, 0]] * len(before) + spans + [[len(example.text)] * 2] * len(after),
    }
