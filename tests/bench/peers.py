"""The accuracy and speed of seg and of the peers that install, as a Markdown table.

pip install nupunkt sentencex pysbd flowmark rumdl
python tests/bench/peers.py sentence LABELLED...
python tests/bench/peers.py line LABELLED...
"""

import subprocess
import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path

from timing import MB, SEG, row

from segcli import Segmenter
from segcli.data.example import Example
from segcli.data.loading import read_examples
from segcli.data.metrics import Scorer, compare


def sentence_tools():
    import nupunkt
    import pysbd
    import sentencex

    def each(cut):
        return lambda texts: [list(cut(text)) for text in texts]

    return {
        "seg": lambda texts: [[s.text for s in own] for own in Segmenter("sentence").pipe(texts)],
        "nupunkt": each(nupunkt.sent_tokenize),
        "sentencex": each(lambda text: sentencex.segment("en", text)),
        "pysbd": each(pysbd.Segmenter().segment),
    }


def line_tools():
    def in_place(program, *options):
        def cut(texts):
            with tempfile.TemporaryDirectory() as folder:
                files = [Path(folder, f"{number}.md") for number in range(len(texts))]
                for file, text in zip(files, texts, strict=True):
                    file.write_text(text, "utf-8")
                command = [Path(SEG[0]).with_name(program), *options, *files]
                subprocess.run(command, capture_output=True, cwd=folder, check=True)
                return [file.read_text("utf-8").splitlines() for file in files]

        return cut

    settings = "MD013.reflow=true", 'MD013.reflow-mode="semantic-line-breaks"'
    return {
        "seg": in_place("seg", "--in-place"),
        "flowmark": in_place("flowmark", "--semantic", "--inplace", "--nobackup"),
        "rumdl": in_place("rumdl", "fmt", "--enable=MD013", *(f"--config={s}" for s in settings)),
    }


def main(unit, *files):
    examples = list(read_examples(files, unit=unit))
    texts = [example.text for example in examples]
    row("Tool", "F1", "Documents altered", "MB/s")
    row(*["---"] * 4)
    for name, cut in {"sentence": sentence_tools, "line": line_tools}[unit]().items():
        cut(texts[:1])
        began, found, tally = time.perf_counter(), cut(texts), Scorer()
        rate, altered = len("".join(texts).encode()) / (time.perf_counter() - began), 0
        for example, pieces in zip(examples, found, strict=True):
            answer = Example("".join(pieces), [0, *accumulate(map(len, pieces))])
            if "".join(answer.text.split()) == "".join(example.text.split()):
                compare(example, answer, tally)
            else:  # its cuts cannot be placed, so it is left out of the F1
                altered += 1
        row(name, f"{tally.metrics()['f1']:.3f}", f"{altered} of {len(texts)}", f"{rate / MB:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
