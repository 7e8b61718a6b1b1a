"""A model's tokeniser: which of its tokens are whole words, and the pieces of any other word."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from isocore.core.errors import InputError
from isocore.core.pieces import is_word
from isocore.core.spelling import has_capitals

TOKENISER_FILES = (("tokenizer.json",), ("vocab.txt",), ("vocab.json", "merges.txt"))
"""The ways in which a folder may hold it, the best first."""

_BEFORE = "a"


@dataclass(frozen=True)
class Tokeniser:
    compiled: Any
    unknown: int | None

    @classmethod
    def of(cls, folder: Path) -> "Tokeniser":
        """A checkpoint's tokeniser often lies one folder up."""
        from tokenizers import Tokenizer

        ways = ([place / name for name in names] for place in (folder, folder.parent) for names in TOKENISER_FILES)
        if (files := next((own for own in ways if all(map(Path.is_file, own))), None)) is None:
            raise InputError(
                f"{folder.name} has no tokenizer.json, vocab.txt, or vocab.json with merges.txt. "
                "In transformers, AutoTokenizer's save_pretrained writes the first."
            )
        try:
            described = _described(*(file.read_text("utf-8-sig") for file in files), name=files[0].name)
            editable = Tokenizer.from_str(json.dumps(described | {"padding": None, "truncation": None}))
            compiled, model = editable.compile(), described["model"]
        except Exception as error:  # the library raises nothing more particular
            raise InputError(f"{folder.name}: {files[0].name} cannot be read ({error}). Download it again.") from None
        return cls(
            compiled, compiled.token_to_id(model["unk_token"]) if model.get("unk_token") else model.get("unk_id")
        )

    @property
    def size(self) -> int:
        return self.compiled.get_vocab_size()

    def tokens(self) -> dict[str, int]:
        return dict(sorted(self.compiled.get_vocab().items(), key=lambda entry: entry[1]))

    def whole_words(self) -> dict[str, int]:
        """A token is a whole word if the tokeniser takes its text, after a space, for that one token.

        Tokens are numbered about by frequency, except that the alphabet comes in one block, which is put last here.
        """
        texts = {row: self.compiled.decode([row]).strip() for row in self.tokens().values()}
        pieces = self.pieces([text for text in dict.fromkeys(texts.values()) if is_word(text) and not text.isdigit()])
        whole = ((text, row) for row, text in texts.items() if pieces.get(text) == [row])
        return dict(sorted(whole, key=lambda entry: len(entry[0]) == 1))

    def pieces(self, words: Sequence[str]) -> dict[str, list[int]]:
        """Return the tokens of each word as it stands in running text, unless one of them is the unknown token."""
        texts = [_BEFORE, *(f"{_BEFORE} {word}" for word in words)]
        before, *encoded = (own.ids for own in self.compiled.encode_batch(texts, add_special_tokens=False))
        found = zip(words, (rows[len(before) :] for rows in encoded), strict=True)
        return {word: rows for word, rows in found if rows and self.unknown not in rows}


def _described(text: str, merges: str = "", *, name: str) -> dict[str, Any]:
    """Return a tokeniser in the form of tokenizer.json. The older files are BERT's WordPiece and GPT-2's BPE."""
    if name == "tokenizer.json":
        return json.loads(text)
    if name == "vocab.txt":
        tokens = text.removesuffix("\n").split("\n")
        cased = has_capitals(token for token in tokens if token.isascii() and token.isalpha())
        cleaning = {"clean_text": True, "handle_chinese_chars": True, "strip_accents": None, "lowercase": not cased}
        model: dict[str, Any] = {
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
        }
        return {
            "version": "1.0",
            "normalizer": {"type": "BertNormalizer", **cleaning},
            "pre_tokenizer": {"type": "BertPreTokenizer"},
            "model": {"type": "WordPiece", "vocab": {token: row for row, token in enumerate(tokens)}, **model},
        }
    by_bytes = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
    rules = [line for line in merges.split("\n") if line and not line.startswith("#version")]
    model = {"type": "BPE", "vocab": json.loads(text), "merges": rules}
    return {"version": "1.0", "pre_tokenizer": by_bytes, "decoder": by_bytes, "model": model}
