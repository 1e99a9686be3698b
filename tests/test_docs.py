import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import typer

from segcli import Segmenter
from segcli.cli.app import COMMANDS, application

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_first_example_is_what_seg_prints():
    dirty, clean = blocks("README.md", "text")
    assert [s.text for s in Segmenter(remove_noise=True)(dirty)] == clean.splitlines()


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/export.md"])
def test_python_examples_run(page, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    for code in blocks(page, "python"):
        exec(code, {})
    assert "Art. 1º" in capsys.readouterr().out


PAGES = ["README.md", *(f"docs/{page.name}" for page in sorted(ROOT.glob("docs/*.md")))]
# These need the Hub, a server, or minutes. The tutorial, which trains, has a test of its own.
NOT_RUN = re.compile(r"serve|finetune|pretrain|quantize| -m | --base ")


def commands(page):
    lines = (line for code in blocks(page, "sh") for line in code.splitlines())
    return [line for line in lines if line.startswith("seg ")]


@pytest.mark.parametrize("line", [line for page in PAGES for line in commands(page)])
def test_each_command_has_real_options(line):
    words = shlex.split(re.split(" [<>|] ", line)[0], comments=True)[1:]
    words = words if words[0] in COMMANDS else ["segment", *words]
    command = typer.main.get_command(application(words[:1]))
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    assert command.make_context("seg", words).params


@pytest.mark.parametrize(
    "page", [page for page in PAGES if commands(page) and "tutorial" not in page]
)
def test_commands_run(page, command, tmp_path, bill, terms, bare_terms, judgments):
    folder = shutil.copytree(ROOT / "tests/data", tmp_path / "work")
    files = dict.fromkeys(["README.md", "docs/a.md", "other.md"], terms)
    files |= {f"handbook/{n}.md": f"{terms}\n{n}\n" for n in range(3)}
    files |= dict.fromkeys(["bills/a.txt", "veto.txt"], bill)
    files |= {"terms.txt": bare_terms, "judgment.txt": judgments["voo"], "facts.txt": "a deposit"}
    files |= {"bills.jsonl": json.dumps({"body": bill}), "qrels.trec": "1 0 tenancy 1"}
    files |= {"queries.jsonl": '{"text": "a deposit"}'}
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    for line in (line for line in commands(page) if not NOT_RUN.search(line)):
        script = shlex.join(command) + line.removeprefix("seg")
        done = subprocess.run(["bash", "-c", script], cwd=folder, capture_output=True, text=True)
        assert done.returncode == ("--check" in line), (line, done.stderr)
