import os

import pytest

from segcli.io.folders import files_in


@pytest.fixture
def project(tmp_path):
    root = tmp_path / "project"
    files = dict.fromkeys(["a.md", "build/b.md", "docs/c.md", "docs/d.tmp", "docs/keep.tmp"], "")
    files |= {".gitignore": "build/\n*.tmp\n\\\n", "docs/.gitignore": "!keep.tmp\r\n"}
    files |= {".git/info/exclude": "/private.md", "private.md": "", "../secret.md": ""}
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    (root / "outside.md").symlink_to("../secret.md")
    (root / "inside.md").symlink_to("a.md")
    return root


def listed(folder, **options):
    warnings = []
    found = files_in(str(folder), warnings.append, **options)
    return [os.path.relpath(file, folder) for file in found], warnings


def test_what_git_ignores_and_links_that_leave_are_passed_over_and_counted(project):
    files, [warning] = listed(project)
    assert files == ["a.md", "docs/c.md", "docs/keep.tmp", "inside.md"]
    assert "passed over 4" in warning


def test_the_repositorys_rules_hold_in_a_folder_of_it(project):
    assert listed(project / "docs")[0] == ["c.md", "keep.tmp"]


def test_an_ignored_folder_is_read_if_it_is_named(project):
    assert listed(project / "build") == (["b.md"], [])


def test_exclude_takes_the_lines_of_a_gitignore(project):
    assert listed(project, exclude=["docs/", "in*.md"])[0] == ["a.md"]


def test_in_place_touches_a_txt_file_only_if_it_is_named(seg, tmp_path):
    text = "The café is closed today. We will come back tomorrow.\n"
    for name in ("a.md", "a.txt"):
        (tmp_path / name).write_text(text, "utf-8")
    seg("--in-place", ".")
    assert (tmp_path / "a.txt").read_text("utf-8") == text != (tmp_path / "a.md").read_text("utf-8")
    seg("--in-place", "a.txt")
    assert (tmp_path / "a.txt").read_text("utf-8") != text
