"""Tells a wrapped paragraph from lines that mean something as lines."""

import re

from segcli.markup.shapes import are_records, is_data

_RULE = re.compile(r"(?m)^[ \t>]*+(?=[-+=|: ]*[-=]{3})[-+=|: ]+$")
_FIELDS = re.compile(r"(?:[ \t>]*+[*_]*+[\w-]++[*_]*:[*_]* .*(?:\n|\Z)){2}")
_CODE = re.compile(
    r"(?m)^[ \t>]*+(?:[\w.\[\]\"'$]++ ?[-+:]?= ?\S"
    r"|(?:import|from [\w.]+ import|def|class) [\w.]+[ ,(:\n]"
    r"|[\w.]++\(.*\);?$|.*+(?:(?<= \{)|(?<=\);))|[})\]];?$)"
)
_ODD_WORD = re.compile(r"""(?<!\S)(?:--?\w|[^\s=_\\|<>{}@]*+[=_\\|<>{}@]|\w++[(\[]|[./~$]\S)""")
_SENTENCES = re.compile(r"[.?!。](?:(?<=。)|(?<=[a-z]{2}.) +[A-ZÀ-Þ])")


def is_wrapped(passage: str) -> bool:
    """False for a table drawn with dashes, fields as in a mail header, and code."""
    if not (breaks := passage.count("\n")):
        return True
    if _FIELDS.match(passage) or _RULE.search(passage):
        return False
    return len(_CODE.findall(passage + "\n")) <= breaks / 2


def is_plain_prose(passage: str) -> bool:
    """Plain text has no markup for verse, addresses, commands and bare lists, so this guesses."""
    if is_data(passage):
        return False
    if "\n" not in passage and not passage.startswith(("\t", "    ")):
        return True
    if not is_wrapped(passage):
        return False
    lines = [line.strip(" \t>") for line in passage.split("\n")]
    if are_records(lines):
        return False
    if _SENTENCES.search(passage):
        return True
    head = " ".join(lines[:20])[:300]
    if len(_ODD_WORD.findall(head)) > head.count(" ") / 5:
        return False
    if len(lines) == 1 or max(map(len, lines)) >= 60:
        return True
    is_verse = not any(line[:1].islower() for line in lines)
    is_list = max(map(len, lines)) < 50 and not re.search(r"[.?!:;,]", passage[-3:])
    return not (is_verse or is_list)
