"""A tiny corpus folder and tiny manuals, made of the samples in tests/data."""

import json
import lzma
import re

import pytest
import torch

from recipes.corpus import MANUALS

FOREIGN_LAW = [
    "To keep the harbour lights burning.",
    "Article 1. Lights",
    "(a) Every keeper shall light the lantern at dusk.",
    "(b) A keeper who fails to do so shall report it to the harbour master.",
]
JAPANESE = ["港の灯台はいまも使われています。", "船は朝早くに島を出ました。"]


def record(name, segments, lang="en", gap="\n", **fields):
    """Return a corpus record whose text is the segments, with a start at each."""
    starts = [0]
    for segment in segments[:-1]:
        starts.append(starts[-1] + len(segment) + len(gap))
    return {
        "id": f"sample/{name}",
        "lang": lang,
        "text": gap.join(segments),
        "starts": starts,
        **fields,
    }


def brazilian_laws(provisions):
    signed = record(
        "signed", [*provisions[:3], "Art. 1º Fica criado o Parque.", "FULANO BELTRANO"], "pt"
    )
    signed["optional"] = [[signed["starts"][-1], signed["starts"][-1] + 1]]
    justified = record("justified", provisions, "pt")
    justified["justification"] = justified["starts"][9]
    chapters = []
    for number in range(1, 6):
        chapters.append(f"CAPÍTULO {number} Das Hortas")
        chapters.append(
            f"Art. {number}º Fica criada a horta comunitária do bairro {number}, "
            "que será cultivada pelos seus moradores."
        )
    return [signed, justified, record("code", chapters, "pt")]


def foreign_law():
    chapters = [line for n in range(1, 6) for line in (f"CHAPTER {n} Harbours", *FOREIGN_LAW[1:])]
    return record("harbours", [FOREIGN_LAW[0], *chapters * 2, *FOREIGN_LAW[1:] * 6])


@pytest.fixture(autouse=True)
def keep_threads():
    """The recipes set torch to one thread."""
    threads = torch.get_num_threads()
    yield
    torch.set_num_threads(threads)


@pytest.fixture(scope="session")
def corpus(tmp_path_factory, bill, provisions, bare_terms):
    paragraphs = bare_terms.strip().split("\n\n")
    sentences = re.split(r"(?<=\.)\s+", bare_terms.strip())
    topics = ["\n\n".join(paragraphs[at : at + 3]) for at in range(0, len(paragraphs), 3)]
    judgment = ["The tenant paid a deposit.", "We find that it was owed.", "Appeal dismissed."]
    treebank = [record("treebank", sentences * 3, gap=" ")]
    files = {
        "provision/clean/pt-rio.train": brazilian_laws(provisions),
        "provision/pdf/pt-a.train": [record("pdf", [bill], "pt", noise=[[0, 87]])],
        "provision/pages/acts.train": [record("pages", [bill], "pt", noise=[[0, 87]])],
        "provision/unlabelled/pt-a": [{"text": bill}],
        "sentence/general/en-a.train": treebank,
        "sentence/world/nl-a.train": [record("treebank", sentences * 3, "nl", gap=" ")],
        "sentence/world/ja-a.train": [record("treebank", JAPANESE * 9, "ja", gap="")],
        "sentence/legal/en-a.train": treebank,
        "line/docs.train": [record("docs", sentences * 3, gap=" ")],
        "topic/tos.train": [record("terms", topics, gap="\n\n", headings=["Terms"] * len(topics))],
        "role/human/en-a.train": [
            record("case", judgment, labels=["fact", "reasoning", "decision"])
        ],
    }
    for name in ("de-a", "es-a"):  # the line recipe asks for these languages by name
        files[f"provision/clean/{name}.train"] = [foreign_law()] * 9
    for name in ("de-gsd", "es-gsd", "fr-gsd", "pt-porttinari", "zh-gsdsimp", "it-markit"):
        files[f"sentence/general/{name}.dev"] = treebank

    folder = tmp_path_factory.mktemp("corpus")
    for name, records in files.items():
        path = folder / f"{name}.jsonl.xz"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(lzma.compress("\n".join(map(json.dumps, records)).encode()))
    return folder


@pytest.fixture(scope="session")
def manuals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manuals")
    for number, (_, pattern) in enumerate(MANUALS):
        path = folder / re.sub(r"\[(.)\w*\]", r"\1", pattern).replace("**", "a").replace("*", "a")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            f"<h1>Manual {number}</h1><p>Call <code>open</code> before you read file {number}. "
            "Close the file when you are done with its contents.</p>"
            + "".join(
                f"<p>Step {step} of guide {number} copies a folder to the other disk.</p>"
                for step in range(6)
            )
        )
    return folder
