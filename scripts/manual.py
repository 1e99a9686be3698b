"""Write man/ and completions/ from the command line's own definition.

Run `python -m scripts.manual` in the root of the repository.
"""

from pathlib import Path

from scripts.commands import list_commands
from scripts.completions import bash, fish, zsh
from scripts.man_pages import man_index, man_page


def generated() -> dict[str, str]:
    """Return the text of each generated file, by its path in the repository."""
    commands = list_commands()
    return {
        "man/seg.1": man_index(commands),
        **{f"man/seg-{command.name}.1": man_page(command) for command in commands},
        "completions/seg.bash": bash(commands),
        "completions/_seg": zsh(commands),
        "completions/seg.fish": fish(commands),
    }


if __name__ == "__main__":
    for name, text in generated().items():
        Path(name).write_text(text, encoding="utf-8")
