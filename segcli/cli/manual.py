"""Writes man/ and completions/ from the command line's own definition.

python -m segcli.cli.manual
"""

import shlex
from pathlib import Path
from typing import Any, NamedTuple

import typer

from segcli import __version__
from segcli.cli.app import application

DEFAULT = "segment"
STATUS = "0 if all went well, 1 if a file or a model could not be used, 2 for wrong usage."


class Option(NamedTuple):
    names: list[str]
    value: str  # empty for a flag
    choices: list[str]
    help: str
    group: str

    @property
    def takes_path(self) -> bool:
        return self.value in ("FILE", "DIR", "MODEL")


class Command(NamedTuple):
    name: str
    help: str
    usage: str
    options: list[Option]
    inner: list[str]

    @property
    def words(self) -> list[str]:
        return self.name.split("-", self.name.startswith("cases-"))

    @property
    def summary(self) -> str:
        return self.help.split("\n")[0]


def _option(parameter: Any) -> Option:
    choices = [str(choice) for choice in getattr(parameter.type, "choices", [])]
    value = "" if parameter.is_flag else "|".join(choices) or parameter.metavar or "VALUE"
    default = f" Default: {parameter.default}." if value and parameter.default is not None else ""
    names = sorted(parameter.opts, key=len)
    return Option(names, value, choices, parameter.help + default, parameter.rich_help_panel or "")


def commands() -> list[Command]:
    """One that has commands of its own is followed by them, as "cases-index"."""
    group: Any = typer.main.get_command(application())
    every: dict[str, Any] = {}
    for name, command in group.commands.items():
        inner = getattr(command, "commands", {})
        every |= {name: command} | {f"{name}-{own}": found for own, found in inner.items()}
    return [
        Command(
            name,
            command.help,
            " ".join(p.metavar for p in command.params if p.param_type_name == "argument"),
            [_option(p) for p in command.params if p.param_type_name == "option"]
            + [Option(["-h", "--help"], "", [], "Show the help.", "Help")],
            list(getattr(command, "commands", ())),
        )
        for name, command in every.items()
    ]


def _roff(text: str) -> str:
    text = text.replace("\\", "\\e").replace("-", "\\-")
    text = "".join(c if c.isascii() else f"\\[u{ord(c):04X}]" for c in text)
    return "\\&" + text.replace("\n\n", "\n.PP\n")


def _page(title: str, summary: str, synopsis: str, body: list[str]) -> str:
    lines = [f'.TH {title.upper()} 1 "" "seg {__version__}"', ".SH NAME"]
    lines += [f"{title} \\- {_roff(summary)[2:]}", ".SH SYNOPSIS", _roff(synopsis), *body]
    return "\n".join([*lines, ".SH EXIT STATUS", STATUS, ""])


def man_index(every: list[Command]) -> str:
    body = [".SH DESCRIPTION", f"With no command, seg runs seg {DEFAULT}.", ".SH COMMANDS"]
    for command in every:
        body += [".TP", f".BR seg\\-{command.name} (1)", _roff(command.summary)]
    body += [".SH OPTIONS", ".TP", ".B \\-\\-version", "Print the version."]
    body += _options(next(command for command in every if command.name == DEFAULT))
    return _page(
        "seg", "cut text where its meaning breaks", "seg [COMMAND] [OPTIONS] [FILE]...", body
    )


def man_page(command: Command) -> str:
    body = [".SH DESCRIPTION", _roff(command.help), ".SH OPTIONS", *_options(command)]
    synopsis = f"seg {' '.join(command.words)} [OPTIONS] {'|'.join(command.inner) or command.usage}"
    return _page(f"seg-{command.name}", command.summary, synopsis, body)


def _options(command: Command) -> list[str]:
    lines, group = [], ""
    for option in command.options:
        if option.group not in ("", group):
            lines.append(f".SS {(group := option.group)}")
        names = ", ".join(f"\\fB{_roff(name)}\\fR" for name in option.names)
        lines += [".TP", f"{names} {option.value}".strip(), _roff(option.help)]
    return lines


def _outer(every: list[Command]) -> str:
    return " ".join(command.name for command in every if len(command.words) == 1)


def bash(every: list[Command]) -> str:
    names = _outer(every)
    lines = [
        "_seg() {",
        '    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} words=""',
        f"    local command={DEFAULT}",
        f'    [[ " {names} " == *" ${{COMP_WORDS[1]}} "* ]] && command=${{COMP_WORDS[1]}}',
        "    [[ $command == cases ]] && ((COMP_CWORD > 2)) && command+=-${COMP_WORDS[2]}",
        '    case "$command $before" in',
    ]
    for command in every:
        if command.inner:
            lines.append(
                f'        "{command.name} {command.name}") words="{" ".join(command.inner)}" ;;'
            )
        for option in filter(lambda option: option.choices, command.options):
            pattern = "|".join(f'"{command.name} {name}"' for name in option.names)
            lines.append(f'        {pattern}) words="{" ".join(option.choices)}" ;;')
        flags = " ".join(name for option in command.options for name in option.names)
        lines.append(f'        "{command.name} "*) [[ $word == -* ]] && words="{flags}" ;;')
    lines += [
        "    esac",
        '    COMPREPLY=($(compgen -W "$words" -- "$word"))',
        "    if ((COMP_CWORD == 1)); then",
        f'        mapfile -t -O ${{#COMPREPLY[@]}} COMPREPLY < <(compgen -f -W "{names} --version" -- "$word")',  # noqa: E501
        "    fi",
        "}",
        "complete -o default -o filenames -F _seg seg",
    ]
    return "\n".join([*lines, ""])


def zsh(every: list[Command]) -> str:
    names = _outer(every)
    lines = [
        "#compdef seg",
        f"local command={DEFAULT}",
        f"local -a commands=({names})",
        "if ((CURRENT == 2)); then",
        "    compadd -- $commands --version",
        "elif ((${commands[(Ie)$words[2]]})); then",
        "    command=$words[2]",
        "    shift words",
        "    ((CURRENT--))",
        "    if [[ $command == cases ]] && ((CURRENT > 2)); then",
        "        command+=-$words[2]",
        "        shift words",
        "        ((CURRENT--))",
        "    fi",
        "fi",
        "case $command in",
    ]
    for command in every:
        lines.append(f"    {command.name}) _arguments \\")
        for option in command.options:
            action = f"({' '.join(option.choices)})" if option.choices else " "
            value = f":value:{'_files' if option.takes_path else action}" if option.value else ""
            text = option.help.replace("[", "\\[").replace("]", "\\]")
            lines += [f"        {shlex.quote(f'*{n}[{text}]{value}')} \\" for n in option.names]
        rest = f"1:command:({' '.join(command.inner)})" if command.inner else "*:file:_files"
        lines.append(f"        '{rest}' ;;")
    return "\n".join([*lines, "esac", ""])


def fish(every: list[Command]) -> str:
    lines = ["complete -c seg -n __fish_use_subcommand -l version -d 'Print the version.'"]
    others = _outer([command for command in every if command.name != DEFAULT])
    for command in every:
        *above, name = command.words
        seen = [f"__fish_seen_subcommand_from {word}" for word in command.words]
        offer = [
            "-n",
            seen[0] if above else "__fish_use_subcommand",
            "-a",
            name,
            "-d",
            command.summary,
        ]
        lines.append(shlex.join(["complete", "-c", "seg", *offer]))
        when = "; and ".join(seen)
        if command.name == DEFAULT:
            when = f"not __fish_seen_subcommand_from {others}"
        for option in command.options:
            words = ["complete", "-c", "seg", "-n", when, "-d", option.help]
            for name in option.names:
                words += ["-l" if name.startswith("--") else "-s", name.lstrip("-")]
            if option.value:
                words += ["-r"] if option.takes_path else ["-x", "-a", " ".join(option.choices)]
            lines.append(shlex.join(words))
    return "\n".join([*lines, ""])


def generated() -> dict[str, str]:
    """Each file's text, by its path in the repository."""
    every = commands()
    return {
        "man/seg.1": man_index(every),
        **{f"man/seg-{command.name}.1": man_page(command) for command in every},
        "completions/seg.bash": bash(every),
        "completions/_seg": zsh(every),
        "completions/seg.fish": fish(every),
    }


if __name__ == "__main__":
    for name, text in generated().items():
        Path(name).write_text(text, encoding="utf-8")
