"""Writes the numbers of list items, in the formats that Word names."""

_ROMAN = {
    "M": 1000,
    "CM": 900,
    "D": 500,
    "CD": 400,
    "C": 100,
    "XC": 90,
    "L": 50,
    "XL": 40,
    "X": 10,
    "IX": 9,
    "V": 5,
    "IV": 4,
    "I": 1,
}
_LARGEST = 3999  # in letters or Roman numerals
_ORDINAL_MARKS = {"pt": "º", "es": "º", "gl": "º", "it": "°", "fr": "e"}


def numeral(number: int, format: str, language: str = "") -> str:
    """Return a number in a format, or in digits if the format is unknown or cannot show it."""
    if format == "none":
        return ""
    if not 0 < number <= _LARGEST:
        return str(number)
    if format == "decimalZero":
        return f"{number:02}"
    if format in ("ordinal", "ordinalText"):
        return f"{number}{_ordinal_mark(number, language)}"
    if format in ("upperRoman", "lowerRoman"):
        text = _roman(number)
    elif format in ("upperLetter", "lowerLetter"):  # Word goes on "aa", "bb"
        rounds, letter = divmod(number - 1, 26)
        text = chr(ord("A") + letter) * (rounds + 1)
    elif format in ("upperAlpha", "lowerAlpha"):  # a browser goes on "aa", "ab"
        text = _alphabetic(number)
    else:
        return str(number)
    return text.lower() if format.startswith("lower") else text


def integer(text: str | None, default: int) -> int:
    """Return the number that an attribute holds, or the default if it holds none."""
    try:
        return int((text or "")[:12])
    except ValueError:
        return default


def _roman(number: int) -> str:
    text = ""
    for letters, value in _ROMAN.items():
        count, number = divmod(number, value)
        text += letters * count
    return text


def _alphabetic(number: int) -> str:
    text = ""
    while number:
        number, letter = divmod(number - 1, 26)
        text = chr(ord("A") + letter) + text
    return text


def _ordinal_mark(number: int, language: str) -> str:
    if language == "en":
        is_teen = 10 < number % 100 < 14
        return "th" if is_teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    if language == "fr" and number == 1:
        return "er"
    return _ORDINAL_MARKS.get(language or "pt", ".")
