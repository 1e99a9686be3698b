import os
import pty
import subprocess
from contextlib import suppress

import pytest

from segcli.cli import terminal


@pytest.fixture
def on_terminal(command, tmp_path):
    def run(*arguments, text="", **env):
        (tmp_path / "in.txt").write_text(text, "utf-8")
        ours, theirs = pty.openpty()
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
        env = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | env
        with subprocess.Popen([*command, *arguments], cwd=tmp_path, env=env, **streams):
            os.close(theirs)
            shown = b""
            with suppress(OSError):  # how Linux ends a terminal's output
                while data := os.read(ours, 4096):
                    shown += data
        os.close(ours)
        return shown.decode()

    return run


@pytest.mark.parametrize("arguments", [[], ["segment"], ["--remove-noise"]])
def test_no_input_shows_help(on_terminal, arguments):
    assert "Usage" in on_terminal(*arguments)


def test_segments_stand_apart_and_noise_is_dimmed(on_terminal, bill):
    shown = on_terminal("in.txt", text=bill)
    assert "\r\n\r\n\x1b[1mArt.\x1b[0m 1º" in shown and "\x1b[2mRua das Flores" in shown


def test_no_color_is_plain_and_a_document_cannot_drive_the_terminal(on_terminal):
    assert on_terminal("in.txt", text="Art. 1 \x1b[2J", NO_COLOR="1") == "Art. 1 \\x1b[2J\r\n"


@pytest.mark.parametrize("styled", [True, False])
def test_the_bar_shows_only_on_a_terminal(monkeypatch, capsys, styled):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(terminal, "DELAY_SECONDS", -1)
    monkeypatch.setattr(terminal, "is_styled", lambda _: styled)
    with terminal.Bar("Cutting", 10) as bar:
        bar.advance(5)
    shown = capsys.readouterr()
    assert ("50%" in shown.err) == styled and not shown.out
