"""A Hugging Face tokenizer, held to seg's own words so that no cut falls inside one."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import AddedToken, Regex, Tokenizer, normalizers

from segcli.core.tokens import FIRST_SHAPE, Gap, Tokens, tokenize
from segcli.core.windows import Frame
from segcli.errors import SegError, first_line, needs_extra
from segcli.models.folder import TOKENIZER


class Subwords:
    """Two ids a token: the subword, and the shape of its word with the gap before it."""

    def __init__(self, json: str):
        self.json = json
        self._copies: dict[int, Tokenizer] = {}
        self.tokenizer = Tokenizer.from_str(json)
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # "[SEP]" in a document is only text
        _disable_space_tokens(self.tokenizer)
        steps = [normalizers.NFC(), normalizers.Replace(Regex(r"\s+"), " ")]
        steps += filter(None, [self.tokenizer.normalizer])
        self.tokenizer.normalizer = normalizers.Sequence(steps)

    @classmethod
    def from_file(cls, path: Path) -> "Subwords":
        try:
            return cls(path.read_text("utf-8"))
        except Exception:  # tokenizers raises nothing narrower
            raise SegError(f"{path}: missing or damaged; copy the model again") from None

    @property
    def frame(self) -> Frame:
        """The special ids that it puts before and after a text."""
        encoding = self.tokenizer.encode("a")
        plain = [at for at, special in enumerate(encoding.special_tokens_mask) if not special]
        return encoding.ids[: plain[0]], encoding.ids[plain[-1] + 1 :]

    def truncating(self, size: int) -> Tokenizer:
        """A copy that cuts a text, or the longer of a pair, to fit `size`."""
        if size not in self._copies:
            tokenizer = Subwords(self.json).tokenizer
            tokenizer.enable_truncation(size)
            self._copies[size] = tokenizer
        return self._copies[size]

    def decode(self, ids: list[int], place: str) -> str:
        """Without the frame and the padding. A word that it did not know stays, as [UNK]."""
        if ids and not 0 <= min(ids) <= max(ids) < self.tokenizer.get_vocab_size():
            raise SegError(f"{place}: it has ids that this tokenizer lacks; give the right one")
        return self.tokenizer.decode([i for i in ids if i not in self._blanks], False)

    @cached_property
    def _blanks(self) -> set[int | None]:
        before, after = self.frame
        return {*before, *after, *map(self.tokenizer.token_to_id, ["[PAD]", "<pad>"])}

    def __call__(self, text: str, first: bool = True) -> Tokens:
        words = tokenize(text, first)
        # From the first word, so that leading white space makes no token of its own.
        skipped = max(words.starts[0] - (not first), 0) if len(words.ids) else len(text)
        [encoding] = self.tokenizer.encode_batch(
            [text[skipped:].rstrip()], add_special_tokens=False
        )
        starts, ends = (np.array(encoding.offsets, np.int64).reshape(-1, 2) + skipped).T
        owners = np.searchsorted(words.ends, starts, side="right").clip(max=len(words.ids) - 1)
        opens = np.diff(owners, prepend=-1) > 0
        closes = np.diff(owners, append=len(words.ids)) > 0

        gaps = np.where(opens, words.gaps[owners], Gap.JOINED)
        shapes = words.ids[owners, 2] - FIRST_SHAPE - words.gaps[owners] + gaps
        starts = np.where(opens, words.starts[owners], np.maximum(starts, words.starts[owners]))
        # One subword may cover several of our words, as in "CD2545".
        lasts = np.maximum(np.searchsorted(words.starts, ends) - 1, owners)
        ends = np.where(closes, words.ends[lasts], np.maximum(ends, starts))
        return Tokens(
            starts, ends, gaps, np.column_stack([np.array(encoding.ids, np.int64), shapes])
        )


def _disable_space_tokens(tokenizer: Tokenizer) -> None:
    """Make added tokens of white space special, so that no text is read as them.

    Our normalizer would shrink such a token to one space, which would then match every space.
    """
    for token in tokenizer.get_added_tokens_decoder().values():
        if token.normalized and token.content.isspace():
            special = AddedToken(token.content, normalized=False, special=True)
            tokenizer.add_special_tokens([special])


def read_subwords(path: Path) -> Subwords:
    """From a tokenizer's folder or a file in it."""
    folder = path if path.is_dir() else path.parent
    if (file := path if path.suffix == ".json" else folder / TOKENIZER).is_file():
        return Subwords.from_file(file)
    if not any(any(folder.glob(pattern)) for pattern in ("vocab.*", "*.model")):
        raise SegError(f"{path} has no tokenizer; name its folder or Hub id with --tokenizer")
    with needs_extra("train", f"a tokenizer with no {TOKENIZER}"):
        from transformers import AutoTokenizer, BertTokenizer
    try:
        kind: Any = BertTokenizer if (folder / "vocab.txt").is_file() else AutoTokenizer
        found = kind.from_pretrained(folder, local_files_only=True, trust_remote_code=False)
        return Subwords(found.backend_tokenizer.to_str())
    except Exception as error:  # transformers raises many kinds
        raise SegError(f"{path}: cannot read the tokenizer: {first_line(error)}") from None
