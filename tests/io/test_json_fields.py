"""The fields that are encoded by hand read back as they were."""

import json

import pytest

from segcli.io.writers.jsonl import as_json
from segcli.segment import Segment


@pytest.mark.parametrize("confidence", [0.0, 0.51239, 0.99994, 0.999955, 0.99997, 1.0])
def test_a_line_is_what_the_json_module_would_write(confidence: float) -> None:
    own = {"source": "-", "index": 0, "start": 0, "end": 9, "text": "Art. 1º a"}
    law = {
        "kind": "article",
        "path": ("Art. 1º",),
        "ref": None,
        "headings": ('TÍTULO "I"', "CAPÍTULO I"),
        "noise": ((0, 2), (4, 6)),
    }
    line = as_json(Segment(**own, confidence=confidence, **law))
    assert line == json.dumps(own | {"confidence": round(confidence, 4)} | law, ensure_ascii=False)
