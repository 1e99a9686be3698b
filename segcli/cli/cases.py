"""`seg cases`: from a folder of judgments to search results."""

import json
import os
import re
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from segcli.cli import encoders, options
from segcli.cli.options import network, result, source
from segcli.cli.output import check_output, opened, print_lines, print_table, write
from segcli.cli.terminal import Bar, warn
from segcli.errors import OptionError, SegError, check_range, needs_extra
from segcli.io.writing import escape_controls

if TYPE_CHECKING:
    from segcli.cases.search import Hit

Corpus = Annotated[
    list[str],
    typer.Argument(help="Folders, text files, or JSONL with id and text.", metavar="CORPUS..."),
]
Field = Annotated[str, source(help="The key of a JSONL record's text.", metavar="KEY")]

app = typer.Typer(help="Find similar judgments, by their facts, reasoning and decision.")


@app.command()
def split(
    corpus: Corpus,
    output: options.OutputFile = None,
    exclude: options.Exclude = None,
    field: Field = "text",
    encoding: options.Encoding = None,
) -> None:
    """Write judgments as SAILER's pre-training JSONL, with the articles that they cite.

    Example: seg cases split judgments/ -o parts.jsonl
    """
    from segcli.cases.judgments import judgments
    from segcli.cases.records import records

    check_output(output, corpus)
    with opened(output) as stream, Bar("Cutting", None) as bar:
        for record in records(judgments(corpus, encoding, field, warn, exclude or [])):
            write(stream, json.dumps(record, ensure_ascii=False) + "\n")
            bar.advance(1)
        if not bar.done:
            raise SegError("there are no judgments; give a folder of text files, or JSONL")


app.command()(encoders.pretrain)
app.command()(encoders.finetune)


@app.command()
def index(
    corpus: Corpus,
    output: Annotated[Path, result("-o", "--output", help="The folder to write.", metavar="DIR")],
    force: options.Force = False,
    exclude: options.Exclude = None,
    field: Field = "text",
    encoding: options.Encoding = None,
    model: Annotated[
        str | None,
        network("-m", "--model", help="Add vectors from this encoder.", metavar="MODEL"),
    ] = None,
) -> None:
    """Index judgments for search.

    Example: seg cases index judgments/ -o index/
    """
    with needs_extra("cases", "seg cases index"), Bar("Indexing", None) as bar:
        import bm25s  # noqa: F401  # now, and not after all is read

        from segcli.cases import index as indexing
        from segcli.cases.dense import Encoder
        from segcli.cases.judgments import judgments

        found = judgments(corpus, encoding, field, warn, exclude or [])
        counts = indexing.write(
            found, output, Encoder(model) if model else None, force, bar.advance
        )
    print_lines([escape_controls("Indexed {:,} judgments in {:,} passages.".format(*counts))])
    if empty := bar.done - counts[0]:
        warn(f"{empty} more had no text; a scanned PDF needs OCR first")


@app.command()
def search(
    folder: Annotated[Path, typer.Argument(help="An index.", metavar="DIR")],
    queries: Annotated[
        list[str] | None,
        typer.Argument(help="As a corpus. None, or -, is stdin.", metavar="[QUERIES]..."),
    ] = None,
    top: Annotated[
        int | None, result(help="Hits for each query: 10, or 1,000 for trec.", metavar="N", min=1)
    ] = None,
    format: Annotated[
        Literal["table", "jsonl", "trec"], result("-f", "--format", help="How to print the hits.")
    ] = "table",
    output: options.OutputFile = None,
    field: Field = "text",
    encoding: options.Encoding = None,
    model: Annotated[
        str | None,
        network("-m", "--model", help="The index's encoder, if it has moved.", metavar="MODEL"),
    ] = None,
    dense_share: Annotated[
        float, network(help="The vectors' share of a score.", metavar="P")
    ] = 0.25,
) -> None:
    """Print the judgments most like each query, with the passage that matched.

    Example: seg cases search index/ < facts.txt
    """
    if not queries and os.isatty(0):
        raise OptionError("give a query on stdin, or a file of queries")
    with needs_extra("cases", "seg cases search"):
        from segcli.cases import search as searching
        from segcli.cases.index import read
        from segcli.cases.judgments import judgments

    if missing := [name for name in queries or () if name != "-" and not os.path.exists(name)]:
        raise SegError(f"{missing[0]}: no such file; to search for words, give them on stdin")
    check_range("dense share", dense_share, 0, 1)
    check_output(output, [str(folder), model, *(queries or ["-"])])
    found, top = read(folder), top or (1000 if format == "trec" else 10)
    encoder = searching.encoder_of(found, model) if dense_share else None
    asked = judgments(queries or ["-"], encoding, field, warn)
    if not (first := next(asked, None)):
        raise SegError("there are no queries; give text files, or JSONL with id and text")
    asked = chain([first], asked)
    with opened(output) as stream:
        write(
            stream, _table("query", "rank", "id", "score", "role", "passage") * (format == "table")
        )
        for query, hits in searching.search(
            found, asked, top, encoder, dense_share, format != "trec"
        ):
            write(stream, "".join(_line(hit, format) for hit in hits))
            if not hits:
                warn(f"query {query}: no judgment has any of its words")


def _line(hit: "Hit", format: str) -> str:
    if format == "jsonl":
        return json.dumps(hit._asdict(), ensure_ascii=False) + "\n"
    query, id = (
        escape_controls(re.sub(r"\s", "%20", name)) or '""' for name in (hit.query, hit.id)
    )
    if format == "trec":
        return f"{query} Q0 {id} {hit.rank} {hit.score} seg\n"
    return _table(
        query, str(hit.rank), id, f"{hit.score:.2f}", hit.role, escape_controls(hit.passage)
    )


def _table(*cells: str) -> str:
    return "{:8} {:>4}  {:12} {:>6}  {:9}  {}\n".format(*cells)


@app.command()
def evaluate(
    qrels: Annotated[str, typer.Argument(help="What is relevant, for TREC.", metavar="QRELS")],
    run: Annotated[str, typer.Argument(help="What search -f trec printed.", metavar="RUN")],
    measure: Annotated[
        list[str] | None, result(help="Such as MAP or nDCG@10. Repeat it.", metavar="NAME")
    ] = None,
    format: Annotated[
        Literal["table", "json"], result("-f", "--format", help="How to print the figures.")
    ] = "table",
) -> None:
    """Score a run against judgments of relevance.

    Example: seg cases search index/ queries.jsonl -f trec | seg cases evaluate qrels.trec -
    """
    with needs_extra("cases", "seg cases evaluate"):
        from segcli.cases import runs

    judged = runs.read_qrels(qrels)
    figures = runs.figures(judged, runs.read_run(run), measure or runs.MEASURES)
    if left := len(judged) - figures["queries"]:
        warn(f"{left} of the judged queries are not in the run, and are not counted")
    if format == "json":
        print_lines([json.dumps(figures)])
    else:
        print_table([["measure", "value"], *figures.items()])
