"""Turns plain sentences into what treebanks lack: dialogue, notes, forms and chats."""

from collections.abc import Callable
from random import Random

from recipes.sentence.scripts import UNSPACED
from segcli.training.parts import CUT, Part, Parts

QUOTES = ['""', '""', "“”", "“”", "«»", "„“", "„”", "»«", "‘’", "''"]
WIDE_QUOTES = ["“”", "“”", "「」"]
WIDE_BRACKETS = ["《》", "“”", "（）", "「」", "『』"]
SPEECH_VERBS = {
    "en": "said asked replied cried whispered shouted answered",
    "pt": "disse perguntou respondeu gritou",
    "es": "dijo preguntó respondió gritó",
    "fr": "dit demanda répondit cria",
    "de": "sagte fragte rief antwortete",
    "it": "disse chiese rispose gridò",
    "zh": "说 说 问 说道 问道 喊道 回答 笑着说 答道 叫道 回答说",
    "ja": "言った 聞いた 答えた 叫んだ",
}


def with_genre(parts: Parts, lang: str, rng: Random) -> Parts:
    """Return the sentences with many of them changed in one way."""
    changes = [_wide_speech, _wide_title]
    if lang not in UNSPACED:
        changes = [_speech, _dashed_speech, _aside, _title, _note]
    change = rng.choice(changes)
    share = rng.uniform(0.2, 0.8)
    return [
        part.with_text(change(part.text, lang, rng))
        if _is_plain(part, after) and rng.random() < share
        else part
        for part, after in zip(parts, [*parts[1:], Part("")], strict=True)
    ]


def as_fields(parts: Parts, rng: Random) -> Parts:
    """Return lines such as "Name: Value", or the turns of a chat, made of the sentences' words."""
    words = [word for part in parts for word in part.text.split() if word.isalpha()]
    if len(words) < 8:
        return parts
    is_chat = rng.random() < 0.5
    names = [rng.choice([str.lower, str.title])(word) for word in rng.sample(words, 3)]
    frame = rng.choice(["{}:"] * 6 + ["<{}>", "[10:42] {}:", "{} :"])
    lines = []
    for _ in range(rng.randint(2, 8)):
        if is_chat:
            value = _run(words, rng.randint(1, 12), rng).lower() + rng.choice([*[""] * 8, *"?!."])
            lines.append(f"{frame.format(rng.choice(names))} {value}")
        else:
            value = _run(words, rng.randint(1, 4), rng)
            value = rng.choice([value, value.title(), value.title(), str(rng.randrange(3000))])
            lines.append(f"{_run(words, rng.randint(1, 2), rng).capitalize()}: {value}")
    return [Part(line) for line in lines]


def _is_plain(part: Part, after: Part) -> bool:
    """Return whether a part is a whole sentence from a letter to a full stop."""
    is_whole = part.first == CUT and after.first == CUT and len(part.text) > 8
    return is_whole and part.text[-1] in ".。" and (part.text[0] + part.text[-3:-1]).isalpha()


def _run(words: list[str], count: int, rng: Random) -> str:
    """Return some words in a row."""
    start = rng.randrange(max(len(words) - count, 0) + 1)
    return " ".join(words[start : start + count])


def _speech_tag(text: str, lang: str, rng: Random) -> str:
    """Return words such as "asked the driver"."""
    words = [word for word in text.split() if word.isalpha()] or ["x"]
    verb = rng.choice(SPEECH_VERBS.get(lang, " ".join(words)).split()).lower()
    speaker = _run(words, rng.randint(1, 3), rng).lower()
    if lang == "en" and rng.random() < 0.5:
        return f"{rng.choice(['he', 'she', 'I', rng.choice(words).title()])} {verb}"
    return f"{verb} {speaker}"


def _speech(text: str, lang: str, rng: Random) -> str:
    """Quote a sentence, most often with a speech tag after it."""
    opening, closing = tuple(rng.choice(QUOTES))
    if rng.random() < 0.4:
        return f"{opening}{text[:-1]}{rng.choice('..?!')}{closing}"
    comma = "," if lang != "en" and rng.random() < 0.5 else ""
    quoted = f"{opening}{text[:-1]}{rng.choice('?!' if comma else '?!,')}{closing}{comma}"
    return f"{quoted} {_speech_tag(text, lang, rng)}."


def _dashed_speech(text: str, lang: str, rng: Random) -> str:
    """Open a sentence with a dialogue dash, at times with a speech tag after another."""
    dash = rng.choice(["— ", "— ", "—"])
    if rng.random() < 0.5:
        return f"{dash}{text[:-1]}{rng.choice('..?!')}"
    tag = _speech_tag(text, "" if lang == "en" else lang, rng)
    return f"{dash}{text[:-1]}{rng.choice(['?', '!', '', '...'])} {dash}{tag}."


def _aside(text: str, lang: str, rng: Random) -> str:
    """Put an exclamation or a question between dashes or brackets inside a sentence."""
    frame = rng.choice([" — {} — ", " — {} — ", "—{}—", " ({}) "])
    return _inserted(text, frame, str.lower, rng)


def _title(text: str, lang: str, rng: Random) -> str:
    """Put a quoted title that ends in a mark inside a sentence."""
    opening, closing = tuple(rng.choice(QUOTES))
    return _inserted(text, f" {opening}{{}}{closing} ", str.capitalize, rng)


def _inserted(text: str, frame: str, case: Callable[[str], str], rng: Random) -> str:
    """Put a few words and a mark, in a frame, before a lower-case word of a sentence."""
    words = text.split()
    places = [at for at in range(1, len(words)) if words[at].islower() and words[at - 1].isalpha()]
    if not places:
        return text
    at = rng.choice(places)
    inner = case(_run(words[:-1], rng.randint(1, 5), rng)) + rng.choice("?!")
    return " ".join(words[:at]) + frame.format(inner) + " ".join(words[at:])


def _note(text: str, lang: str, rng: Random) -> str:
    """Put the number of a note after a sentence."""
    number = rng.randint(1, rng.choice([9, 99, 150]))
    return text + rng.choice([f"{number}"] * 4 + [f"[{number}]", f"[{number}][7]", "¹", "²", "³"])


def _wide_speech(text: str, lang: str, rng: Random) -> str:
    """Quote a Chinese or Japanese sentence, with a speech tag before it, after it or neither."""
    opening, closing = tuple(rng.choice(WIDE_QUOTES))
    clause = rng.choice([text[:-1], text[:-1].split("，")[-1]])
    quoted = f"{opening}{clause}{rng.choice('。。？！')}{closing}"
    speaker = rng.choice(["他", "她", _wide_run(text, 3, rng), _wide_run(text, 5, rng)])
    verb = rng.choice(SPEECH_VERBS[lang].split())
    if lang == "ja":
        return rng.choice([quoted, f"{quoted}と{speaker}は{verb}。"])
    return rng.choice([quoted, f"{speaker}{verb}：{quoted}", *[f"{quoted}{speaker}{verb}。"] * 2])


def _wide_title(text: str, lang: str, rng: Random) -> str:
    """Put a title or a bracket with a mark in it inside a Chinese or Japanese sentence."""
    opening, closing = tuple(rng.choice(WIDE_BRACKETS))
    inner = _wide_run(text, 6, rng) + rng.choice("！？！？。")
    if rng.random() < 0.6:
        inner += _wide_run(text, 6, rng)
    at = rng.randrange(1, len(text) - 2)
    return f"{text[:at]}{opening}{inner}{closing}{text[at:]}"


def _wide_run(text: str, most: int, rng: Random) -> str:
    """Return a few characters in a row, without marks."""
    letters = [char for char in text if char.isalpha()]
    return _run(letters, rng.randint(1, most), rng).replace(" ", "")
