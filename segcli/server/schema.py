"""What a request may ask, and what it gets. No field names a file or a model."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from segcli.core.labels import Role
from segcli.core.pooling import Pooling
from segcli.legal.languages import LanguageCode
from segcli.markup.languages import Markup
from segcli.models.folder import UnitName
from segcli.pipeline.choosing import UnitChoice
from segcli.segment import Kind, Section

Word = Annotated[str, Field(max_length=40)]


class Request(BaseModel):
    """A text, with the options of `seg segment`. Null is the model's own value."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, strict=True)

    text: str
    unit: UnitChoice = "auto"
    format: Literal["jsonl", "lines", "reflow", "auto"] = Field(
        default="jsonl",
        description="jsonl gives `segments`; lines and reflow give `text`; "
        "auto is reflow for the unit line, else jsonl.",
    )
    threshold: float | None = Field(default=None, ge=0, le=1)
    max_length: int | None = Field(default=None, ge=1, le=2**31)
    abbreviations: list[Word] = Field(default=[], max_length=10_000)
    markup: Markup = "auto"
    remove_noise: bool = False
    max_noise_length: int | None = Field(default=None, ge=0, le=2**31)
    sections: list[Section] | None = None
    justification_pattern: str | None = Field(default=None, max_length=1000)
    labels: bool = False
    logits: bool = False
    window: int | None = Field(default=None, ge=16)
    shift: int | float | None = None
    pooling: Pooling | None = None


class Segment(BaseModel):
    """The fields of seg's JSONL. Offsets count code points."""

    source: str
    index: int
    start: int
    end: int
    text: str
    confidence: float
    role: Role | None = None
    section: Section | None = None
    kind: Kind | None = None
    path: list[str] | None = None
    headings: list[str] | None = None
    noise: list[tuple[int, int]] | None = None
    tokens: list[tuple[int, int]] | None = None
    labels: list[int] | None = None
    logits: list[list[float]] | None = None


class Reply(BaseModel):
    """What was chosen for the text, and the result."""

    unit: UnitName
    markup: Markup | None = None
    language: LanguageCode | None = None
    segments: list[Segment] | None = None
    text: str | None = None


class Rewrap(BaseModel):
    """SemBr's form. Its other fields tune its own decoder, and are ignored."""

    text: str = ""
    file_type: Literal["", "latex", "tex", "markdown", "md", "plaintext"] = ""
    tokens_per_line: int | None = Field(default=None, ge=1, le=2**20)
    config: list[str] = Field(default=[], description="KEY=VALUE, as SemBr 0.4 sends them.")


class Problem(BaseModel):
    status: Literal["error"] = "error"
    error: str
