import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- aa bb\n\n  #. cc dd\n", "- aa\n  bb\n\n  #. cc\n     dd\n"),
        ("aa ``b c`` :ref:`d <e>` `f g`_ hh", "aa\n``b c``\n:ref:`d <e>`\n`f g`_\nhh"),
        (".. note:: aa bb\n\n   cc dd\n", ".. note:: aa\n   bb\n\n   cc\n   dd\n"),
        ("- .. TIP::\n     aa bb\n", "- .. TIP::\n     aa\n     bb\n"),
        (
            ".. admonition:: a b\n  :class: c d\n\n  - ee ff\n",
            ".. admonition:: a b\n  :class: c d\n\n  - ee\n    ff\n",
        ),
        ("aa -- bb * cc", "aa --\nbb *\ncc"),
        ("aa bb ::\n\n  c d\n", "aa\nbb ::\n\n  c d\n"),
        ("a term\n  bb cc\n", "a term\n  bb\n  cc\n"),
    ],
)
def test_where_it_may_break(shatter, text, expected):
    assert shatter(text, "rst") == expected


@pytest.mark.parametrize(
    "text",
    [
        "a b\n===\n",
        "PEP: 1\nTitle: a b\n",
        ".. note:: a b\n\n    .. code:: c\n\n       d e\n",
        ".. note::\n\n   .. code:: c\n\n      a b\n",
        ".. unknown::\n\n   .. note:: a b\n",
        ".. epigraph::\n\n   a b\n",
        ".. include:: /nowhere\n",
        "| a b\n| c d\n",
        "=== ===\na b c d\n\ne f g h\n=== ===\n",
        ">>> a b\nc d\n",
        ".. seg: off\n\na b\n\n.. seg: on\n",
    ],
)
def test_what_is_left_alone(shatter, text):
    assert shatter(text + "\nxx yy\n", "rst") == text + "\nxx\nyy\n"


def test_lines_are_not_joined_into_a_list_item(reflow):
    assert reflow("A. Smith\nwrote it.\n", "rst") == "A. Smith\nwrote it.\n"
