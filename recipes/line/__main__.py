"""Trains the bundled line model: a teacher learns the breaks, and labels prose for the student."""

from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated

import numpy as np
import typer

from recipes import recipe
from recipes.line import data, teacher
from segcli.files import atomic_file, atomic_folder
from segcli.models.networks.trainable import untrained
from segcli.training.datasets.lines import LabelledParagraph, rows, shuffled
from segcli.training.loop import Schedule
from segcli.training.quantize import quantize


def train(
    corpus: recipe.Corpus,
    output: recipe.Output,
    work: Annotated[Path, typer.Option(help="A folder for the teacher and its labels.")],
    manuals: recipe.Manuals = recipe.DOCS,
    steps: int = 12000,
    teacher_steps: int = 2000,
    encoder: Annotated[str, typer.Option(help="What the teacher starts from.")] = teacher.ENCODER,
    seed: int = 0,
    bfloat16: Annotated[bool, typer.Option(help="For the teacher, on a CPU that has it.")] = False,
) -> None:
    """Train the line model. Run it again to resume."""
    recipe.set_seed(seed)
    gold, _ = data.authors_paragraphs(corpus)
    plain = data.plain(corpus, manuals)
    if not (work / "small").exists():
        schedule = Schedule(teacher_steps, 1.5e-4, seed, precision="bf16" if bfloat16 else "fp32")
        train_teacher(gold, encoder, work, schedule)
    labelled = label([paragraph.text for paragraph in gold] + plain, work)

    # Where an author made one choice, the teacher adds the others that would have done.
    pairs = zip(gold, labelled, strict=False)
    mixed = [
        LabelledParagraph(text, (probs + by_teacher.probs) / 2)
        for (text, probs), by_teacher in pairs
    ]
    recipe.set_seed(seed)
    # With fewer words hidden, it learns the authors' paragraphs by heart.
    rng = Random(seed)
    student = untrained("lstm", [], "line", word_dropout=0.25)
    paragraphs = [*mixed, *data.short_sentences(plain, rng)]
    paragraphs += data.with_sentences(labelled[len(gold) :])
    training_rows = list(rows((data.restyled(p, rng) for p in paragraphs), student.tokenize, 256))
    recipe.train_and_save(
        student, partial(shuffled, training_rows, 4096), Schedule(steps, 8e-3, seed), output
    )


def train_teacher(
    gold: list[LabelledParagraph], encoder: str, work: Path, schedule: Schedule
) -> None:
    """Fine-tune the teacher on the authors' breaks, and quantize it into `work`."""
    trainable = teacher.pretrained(encoder)
    training_rows = list(
        rows((p for p in gold if len(p.text) >= 50), trainable.tokenize, teacher.WINDOW)
    )
    recipe.train_and_save(
        trainable, partial(shuffled, training_rows, 1024), schedule, work / "full"
    )
    with atomic_folder(work / "small") as small:
        quantize(work / "full", small)


def label(texts: list[str], work: Path) -> list[LabelledParagraph]:
    """Return the texts with the teacher's probabilities, which are cached in `work`."""
    saved = work / "labels.npy"
    if not saved.exists():
        labelled = teacher.labelled(work / "small", texts)
        with atomic_file(saved) as stream:
            np.save(stream, np.concatenate([paragraph.probs for paragraph in labelled]))
    edges = np.cumsum([text.count(" ") + 1 for text in texts])
    return list(map(LabelledParagraph, texts, np.split(np.load(saved), edges[:-1])))


if __name__ == "__main__":
    typer.run(train)
