"""Read and write Hugging Face datasets on disk, with Ulysses's `input_ids` and `labels`."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import datasets
import numpy as np

from segcli.core.labels import Label
from segcli.core.tokens import Gap
from segcli.data.example import Example, SegmentText
from segcli.data.markers import END, START, escape, parse_markers
from segcli.errors import SegError, first_line
from segcli.models.folder import TOKENIZER
from segcli.models.locating import locate
from segcli.models.subwords import Subwords, read_subwords

IGNORED = -100
MAX_ROW_TOKENS = 1024
datasets.disable_progress_bars()


def read_dataset(folder: Path, tokenizer: str | None, model: str | None) -> Iterator[Example]:
    """Yield the documents of every split.

    A row is a document, unless `instance_id` joins it to the next.
    """
    try:
        dataset = datasets.load_from_disk(str(folder.resolve()))
    except Exception as error:  # its own errors, and Arrow's
        raise SegError(f"{folder}: not a Hugging Face dataset: {first_line(error)}") from None
    for split in dataset.values() if isinstance(dataset, datasets.DatasetDict) else [dataset]:
        columns = set(split.column_names)
        if not columns >= {"input_ids", "labels"}:
            raise SegError(f"{folder}: the dataset needs the columns input_ids and labels")
        subwords = None
        if not columns >= {"text", "offset_mapping"}:
            name = tokenizer or (folder if (folder / TOKENIZER).exists() else model)
            if not name:
                raise SegError(f"{folder}: name what decodes its ids with --tokenizer or -m")
            subwords = read_subwords(locate(name, weights=False))
        rows = enumerate(split.with_format(None))
        for _, group in groupby(rows, lambda row: row[1].get("instance_id", row[0])):
            segments = []
            for number, row in group:
                place = f"{folder}, row {number}"
                segments += [(place, text) for text in _decode_segments(row, subwords, place)]
            example = parse_markers(segments)
            if example.text:
                yield example


def _decode_segments(row: dict[str, Any], subwords: Subwords | None, place: str) -> Iterator[str]:
    """Yield the text of each segment in a row, with markers around its noise.

    Of several noise starts before an end, only the last counts.
    """
    ids = row["input_ids"]
    labels = row["labels"]
    paired = isinstance(ids, list) and isinstance(labels, list) and len(ids) == len(labels)
    if not paired or any(label not in (IGNORED, *Label) for label in labels):
        raise SegError(f"{place}: each id needs a label from 0 to 3, or {IGNORED}")

    def text(begin: int, end: int) -> str:
        """Return the text of a range of the row's tokens."""
        if subwords:
            return escape(subwords.decode(ids[begin:end], place))
        offsets = row["offset_mapping"]
        stop = offsets[end][0] if end < len(ids) else None
        return escape(row["text"][offsets[begin][0] : stop])

    marks = [at for at, label in enumerate(labels) if label > 0 or at == 0]
    words: list[str] = []
    for begin, end in pairwise([*marks, len(ids)]):
        if labels[begin] == Label.SEGMENT:
            yield " ".join(words)
            words = []
        noisy = labels[begin] == Label.NOISE_START and labels[end : end + 1] != [Label.NOISE_START]
        words += [START, text(begin, end), END] if noisy else [text(begin, end)]
    yield " ".join(words)


def write_dataset(documents: Iterable[list[SegmentText]], subwords: Subwords, folder: Path) -> None:
    """Save documents as a dataset, with the tokenizer that made its ids.

    `text` and `offset_mapping` go along, as ids alone lose what the tokenizer lacks.
    """
    rows = [
        {"instance_id": number, **_encode_row(Example.from_lines(lines), subwords)}
        for number, document in enumerate(documents)
        for lines in _split_into_rows(document, subwords)
    ]
    if not rows:
        raise SegError("there are no examples to write")
    datasets.Dataset.from_list(rows).save_to_disk(str(folder))
    (folder / TOKENIZER).write_text(subwords.json, "utf-8")


def _split_into_rows(lines: list[SegmentText], subwords: Subwords) -> Iterator[list[SegmentText]]:
    """Group whole segments into rows: as many as fit, and at least one."""
    begin = 0
    room = MAX_ROW_TOKENS - sum(map(len, subwords.frame))
    used = 0
    for at, (text, _) in enumerate(lines):
        size = len(subwords(text).ids)
        if used and used + size > room:
            yield lines[begin:at]
            begin = at
            used = 0
        used += size
    yield lines[begin:]


def _encode_row(example: Example, subwords: Subwords) -> dict[str, Any]:
    """Tokenize an example and label its tokens, as one row of a dataset."""
    tokens = subwords(example.text)
    before, after = subwords.frame
    labels = np.where(tokens.gaps == Gap.JOINED, IGNORED, Label.NO_OP)
    # Spans with only a space between are one, as a second start would cancel the first.
    begins = {begin for begin, _ in example.noise or []}
    ends = {end for _, end in example.noise or []}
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
