import pytest

from segcli.markup.languages import by_content, by_name


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("* a b\nc d", "* a b\nc\nd"),
        ("- [ ] a b\nc d", "- [ ] a\n  b\nc\nd"),
        ("- a b :: c d", "- a b :: c\n  d"),
        ("a - b 1) c * d # e | f : g", "a -\nb 1)\nc *\nd #\ne |\nf :\ng"),
        ("a *b c* =d e= [[f][g h]] $i j$ k", "a\n*b c*\n=d e= [[f][g h]]\n$i j$\nk"),
        ("[fn:1] a b\n[fn:2] c d", "[fn:1] a\nb\n[fn:2] c\nd"),
        ("#+begin_quote\na b\n#+end_quote", "#+begin_quote\na\nb\n#+end_quote"),
    ],
)
def test_where_it_may_break(shatter, text, expected):
    assert shatter(text, "org") == expected


@pytest.mark.parametrize(
    "text",
    [
        "#+TITLE: a b\n",
        "* a b\nSCHEDULED: <2024-03-01 Fri>\n:LOGBOOK:\n- c d\n:END:\n",
        "#+BEGIN_SRC sh\na b\n\nc d\n#+end_src\n",
        "#+begin_verse\na b\n#+end_verse\n",
        "#+RESULTS:\na b\n",
        "\\begin{align}\na b\n\nc d\n\\end{align}\n",
        "| a b | c |\n: d e\n",
        "a b \\\\\nc d\n",
        "- a b\n  c :: d e\n",
        "- a :: : b c\n",
        "# seg: off\na b\n# seg: on\n",
    ],
)
def test_what_is_left_alone(shatter, text):
    assert shatter(text + "\nx y\n", "org") == text + "\nx\ny\n"


@pytest.mark.parametrize("opening", ["#+OPTIONS: toc:nil \\n:t", "#+begin_example"])
def test_all_stays_after(shatter, opening):
    text = f"{opening}\n\na b\nc d\n"
    assert shatter(text, "org") == text


@pytest.mark.parametrize("text", ["#+TITLE: Trip\n\n* Out\n", "* Out\n:LOGBOOK:\n:END:\n"])
def test_it_is_told_by_its_content(text):
    assert by_content(text) == by_name("a.org") == "org"
