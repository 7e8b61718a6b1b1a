"""A model's tokeniser: which of its tokens are whole words, and the pieces of any other word."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from isocore.core.errors import InputError
from isocore.core.pieces import WORD_END, is_unspaced, is_word
from isocore.core.spelling import has_capitals

TOKENISER_FILES = (("vocab.txt", "bpe.codes"), ("tokenizer.json",), ("vocab.txt",), ("vocab.json", "merges.txt"))
"""The ways in which a folder may hold it, the best first."""
NO_TOKENISER = "has no tokenizer.json, vocab.txt, or vocab.json with merges.txt."

Description = dict[str, Any]
"""A tokeniser in the form of tokenizer.json."""

_BEFORE = "a"
_LAST_BYTE = "Ń"  # the last of the 256 letters in which byte-level BPE spells bytes


@dataclass(frozen=True)
class Tokeniser:
    compiled: Any
    tokens: dict[str, int]
    """Each token as the model's files spell it, with its row, in the order of the rows."""
    unknown: int | None
    rows_needed: int
    """The height of a table that lacks only the tokens which were added after training."""

    @classmethod
    def of(cls, folder: Path) -> "Tokeniser":
        """Read the tokeniser in a folder, or one folder up, where a checkpoint's often lies."""
        from tokenizers import Tokenizer

        ways = ([place / name for name in names] for place in (folder, folder.parent) for names in TOKENISER_FILES)
        if (files := next((way for way in ways if all(map(Path.is_file, way))), None)) is None:
            raise InputError(
                f"{folder.name} {NO_TOKENISER} In transformers, AutoTokenizer's save_pretrained writes the first."
            )
        try:
            described, listed = _described(*(file.read_text("utf-8-sig") for file in files), name=files[0].name)
            compiled = Tokenizer.from_str(json.dumps(described | {"padding": None, "truncation": None})).compile()
            tokens = dict(sorted((listed or compiled.get_vocab()).items(), key=lambda entry: entry[1]))
            model, added = described["model"], {token["content"] for token in described.get("added_tokens", ())}
            unknown = tokens.get(model.get("unk_token"), model.get("unk_id"))
            return cls(compiled, tokens, unknown, 1 + max(tokens[token] for token in tokens.keys() - added))
        except Exception as error:  # the library raises nothing more particular
            names = " with ".join(file.name for file in files)
            raise InputError(f"{folder.name}: {names} cannot be read ({error}). Download it again.") from None

    def whole_words(self) -> dict[str, int]:
        """Return the tokens whose text, as it stands in running text, is that one token.

        Tokens are numbered about by frequency, except that the alphabet comes in one block, which is put last here.
        """
        texts = [text for text in dict.fromkeys(self._texts.values()) if is_word(text) and not text.isdigit()]
        after_space = self._after_space(texts)
        pieces = after_space | self._evident_words
        words = {text: row for row, text in self._texts.items() if pieces.get(text) == [row]}
        alphabet = {text for text, row in words.items() if len(text) == 1 and after_space.get(text) == [row]}
        return dict(sorted(words.items(), key=lambda entry: entry[0] in alphabet))

    def pieces(self, words: Sequence[str]) -> dict[str, list[int]]:
        """Return the tokens of each word as it stands in running text, unless one of them is unknown."""
        found = self._after_space(words) | self._evident_words
        for word in filter(is_unspaced, found):  # no space stands before these
            found[word] = found[word] if self._texts[found[word][0]] else found[word][1:]
        return {word: found[word] for word in words if found.get(word)}

    @cached_property
    def _texts(self) -> dict[int, str]:
        return {row: self.compiled.decode([row]).removesuffix(WORD_END).strip() for row in self.tokens.values()}

    @cached_property
    def _evident_words(self) -> dict[str, list[int]]:
        """The tokens that are marked as a word's end, or are in a script without spaces. Of two alike, the commoner."""
        return {
            text: [row]
            for row, text in reversed(self._texts.items())
            if is_unspaced(text) or (self.compiled.id_to_token(row).endswith(WORD_END) and is_word(text))
        }

    def _after_space(self, words: Sequence[str]) -> dict[str, list[int]]:
        texts = [_BEFORE, *(f"{_BEFORE} {word}" for word in words)]
        before, *encoded = (text.ids for text in self.compiled.encode_batch(texts, add_special_tokens=False))
        found = zip(words, (rows[len(before) :] for rows in encoded), strict=True)
        known = self._texts.keys() - {self.unknown}
        return {word: rows for word, rows in found if rows and known.issuperset(rows)}


def _described(text: str, merges: str | None = None, *, name: str) -> tuple[Description, dict[str, int] | None]:
    """Return the tokeniser that these files make, and its tokens where they are not the description's."""
    if name == "tokenizer.json":
        return json.loads(text), None
    lines = text.rstrip(" \t\n").split("\n")
    if merges is None:
        return _word_piece(lines), None
    tokens = json.loads(text) if name == "vocab.json" else _counted(lines)
    rules = [line.split(" ")[:2] for line in merges.split("\n") if line and not line.startswith("#version")]
    if not rules:
        raise ValueError("there are no merges")
    by_bytes = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
    if not any(piece.endswith(WORD_END) for piece in (*tokens, *(rule[-1] for rule in rules))):  # GPT-2's
        model = {"type": "BPE", "vocab": tokens, "merges": rules}
        return {"version": "1.0", "pre_tokenizer": by_bytes, "decoder": by_bytes, "model": model}, None
    split = {"type": "BertPreTokenizer" if name == "vocab.json" else "WhitespaceSplit"}
    described = _end_marked(tokens, rules) | {"pre_tokenizer": split}
    if max("".join(tokens)) == _LAST_BYTE:  # CLIP's
        described |= {"pre_tokenizer": {"type": "Sequence", "pretokenizers": [split, by_bytes]}, "decoder": by_bytes}
    return described, tokens


def _word_piece(tokens: list[str]) -> Description:
    """Describe BERT's tokeniser, from the lines of its vocab.txt."""
    if not (unknown := next((token for token in ("[UNK]", "<unk>") if token in tokens), None)):
        raise ValueError("BERT's has a line [UNK], and one with counts needs its bpe.codes")
    cleaning = {"clean_text": True, "handle_chinese_chars": True, "strip_accents": None}
    model = {"unk_token": unknown, "continuing_subword_prefix": "##", "max_input_chars_per_word": 100}
    return {
        "version": "1.0",
        "normalizer": {"type": "BertNormalizer", "lowercase": not _is_cased(tokens), **cleaning},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "model": {"type": "WordPiece", "vocab": {token: row for row, token in enumerate(tokens)}, **model},
    }


def _counted(lines: list[str]) -> dict[str, int]:
    """Number the tokens of a vocab.txt with counts, as PhoBERT has. It leaves out four special tokens."""
    tokens = ["<s>", "<pad>", "</s>", "<unk>"]
    for number, line in enumerate(lines, 1):
        if not (found := re.fullmatch(r"([^ ]+) \d+ *", line)):
            raise ValueError(f"line {number} is not a token and its count")
        tokens.append(found[1])
    return {token: row for row, token in enumerate(tokens)}


def _end_marked(tokens: dict[str, int], rules: list[list[str]]) -> Description:
    """Describe BPE whose merges mark a word's end. Its vocabulary does so too, or marks all other pieces with @@."""
    vocab = dict(tokens)
    if not any(token.endswith(WORD_END) for token in tokens):
        vocab = {token[:-2] if token.endswith("@@") else token + WORD_END: row for token, row in tokens.items()}
    # A merge may pass through a piece that the model has no row for. These are numbered after its tokens.
    passing = {"<unk>", *(piece for left, right in rules for piece in (left, right, left + right))} - vocab.keys()
    vocab |= {piece: row for row, piece in enumerate(passing, max(tokens.values()) + 1)}
    model = {"type": "BPE", "vocab": vocab, "merges": rules, "unk_token": "<unk>", "end_of_word_suffix": WORD_END}
    return {"version": "1.0", "normalizer": None if _is_cased(list(vocab)) else {"type": "Lowercase"}, "model": model}


def _is_cased(tokens: list[str]) -> bool:
    return has_capitals(token for token in tokens if token.isascii() and token.isalpha())
