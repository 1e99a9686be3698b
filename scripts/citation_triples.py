"""Makes a small trial of `seg cases finetune` from AILA 2019 and the citations in its judgments.

Run: python -m scripts.citation_triples AILA_FOLDER NEW_FOLDER
"""

import json
import lzma
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

TUNING_QUERIES = {f"AILA_Q{number}" for number in range(1, 11)}
COLLECTION_SIZE = 150
OPENING_WORDS = 200  # of a judgment, in the collection
PASSAGE_WORDS = 45  # of a query or a positive, in a triple
NAME_WORDS = 6  # left out before "v.", so that the query does not name the case
CAPTION_LINES = 5
_VERSUS = re.compile(r" (?:v|vs|versus)\.? ", re.IGNORECASE)
_WORD = re.compile(r"[a-z]+")


def read(path: Path) -> dict[str, str]:
    """Return the texts of a compressed JSONL file by their ids."""
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return {record["id"]: record["text"] for record in map(json.loads, lines)}


def write(path: Path, records: Iterable[object]) -> None:
    """Write records as JSONL."""
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")


def case_name(versus: re.Match[str]) -> tuple[str, ...]:
    """Return the two words before a "v." and the two after it."""
    before = versus.string[max(versus.start() - 60, 0) : versus.start()]
    after = versus.string[versus.end() : versus.end() + 60]
    return (*_WORD.findall(before.lower())[-2:], *_WORD.findall(after.lower())[:2])


def body(text: str) -> str:
    """Return a judgment without its caption."""
    return text.split("\n", CAPTION_LINES)[-1]


def opening(text: str, words: int) -> str:
    """Return the first words of a judgment's body."""
    return " ".join(body(text).split(maxsplit=words)[:words])


def triples(corpus: dict[str, str]) -> Iterator[dict[str, object]]:
    """Yield the words before each citation, with the opening of the judgment that it cites."""
    by_name = defaultdict(list)
    for id, text in corpus.items():
        if versus := _VERSUS.search(text.partition("\n")[0]):
            by_name[case_name(versus)].append(id)
    for id, text in corpus.items():
        for versus in _VERSUS.finditer(body(text)):
            cited = by_name.get(case_name(versus), [])
            if len(cited) == 1 and cited != [id]:
                before = versus.string[max(versus.start() - 1000, 0) : versus.start()].split()
                query = " ".join(before[-PASSAGE_WORDS - NAME_WORDS : -NAME_WORDS])
                if query:
                    yield {"query": query, "positives": [opening(corpus[cited[0]], PASSAGE_WORDS)]}


def main(source: Path, output: Path) -> None:
    """Write the tuning queries, a small collection, and triples from the other judgments."""
    corpus = read(source / "corpus.jsonl.xz")
    queries = read(source / "queries.jsonl.xz")
    rows = map(str.split, (source / "qrels.trec").read_text("utf-8").splitlines())
    relevant = sorted({id for query, _, id, _ in rows if query in TUNING_QUERIES})
    others = [id for id in corpus if id not in relevant]
    collection = relevant + Random(0).sample(others, COLLECTION_SIZE - len(relevant))
    output.mkdir()
    write(
        output / "queries.jsonl", ({"id": id, "text": queries[id]} for id in sorted(TUNING_QUERIES))
    )
    openings = ({"id": id, "text": opening(corpus.pop(id), OPENING_WORDS)} for id in collection)
    write(output / "collection.jsonl", openings)
    write(output / "triples.jsonl", triples(corpus))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
