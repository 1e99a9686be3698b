"""Tells files of data and source code from prose, by their names."""

import re
from pathlib import PurePath

from segcli.files import uncompressed_name

_TABLES = {".csv", ".tsv", ".tab", ".psv"}
_JSON = {".json", ".jsonc", ".json5", ".geojson", ".ipynb"}
_CODE = re.compile(
    r".*\.(?:pyi?|[mc]?jsx?|tsx?|vue|[ch]|cc|[ch]pp|cs|java|kt|scala|go|rs|rb|php|pl|lua|r|jl|swift"
    r"|hs|ml|ex|erl|clj|el|lisp|dart|zig|sql|(?:ba|z|fi)?sh|bat|ps1|s?css|svg|xml|xsd|ya?ml|toml"
    r"|ini|cfg|conf|lock|log|diff|patch|bib|sty|cls|proto|tf|mk|cmake|srt|vtt|po)"
    r"|makefile|dockerfile|cmakelists\.txt|requirements\.txt"
)


def is_data(source: str) -> bool:
    """Tell whether a file's name is that of a table, of JSON or of source code."""
    return data_advice(source) is not None


def data_advice(source: str) -> str | None:
    """Say what to do with a file whose name is not that of prose."""
    path = PurePath(uncompressed_name(source).lower())
    if path.suffix in _TABLES:
        return "a table, not prose; convert it to JSON Lines, or give --input-format text"
    if path.suffix in _JSON:
        return "JSON, not prose; for records, try: jq -c '.[]' FILE | seg --input-format jsonl"
    if _CODE.fullmatch(path.name):
        return "code or data, not prose; give --input-format text to cut it all the same"
    return None
