"""Finding a model's token table among its tensors, and reading rows of it."""

import re
from collections.abc import Iterable
from pathlib import Path

from isocore.core.arrays import Matrix, Rows
from isocore.core.errors import InputError
from isocore.io.atomic import read_json
from isocore.io.models.tensors import open_tensors

INDEX = "model.safetensors.index.json"
NO_SAFETENSORS = (
    "has no weights as safetensors. Its other formats are not read: a PyTorch file is a pickle, which can run code. "
    "In transformers, save_pretrained writes safetensors."
)

_NAMES = "word_embeddings?|wte|embed_tokens|shared|embed_in|tok_embeddings|token_embedding|tokens_embed|embeddings?"
_TABLE = re.compile(rf"(^|\.)({_NAMES})(\.weight)?$")


def likely_tables(keys: Iterable[str]) -> list[str]:
    """Return the tensors that are named as token tables are, an encoder's before a decoder's."""
    return sorted((key for key in keys if _TABLE.search(key)), key=lambda key: ("decoder" in key, key))


def shard_of(index: Path) -> str:
    """Return the name of the one file of a large model that holds its token table."""
    try:
        files = read_json(index)["weight_map"]
        return Path(files[likely_tables(files)[0]]).name
    except (LookupError, TypeError, ValueError):
        raise InputError(f"{index.name} names no token table, or is damaged.") from None


def read_rows(folder: Path, rows: Rows, tokens: int) -> tuple[Matrix, str]:
    """Return these rows, which are sorted, and the table's name."""
    files = sorted(folder.glob("*.safetensors"), key=lambda file: file.name != "model.safetensors")
    if (folder / INDEX).is_file():
        files = [folder / shard_of(folder / INDEX)]
    if not files:
        raise InputError(f"{folder.name} {NO_SAFETENSORS}")
    for file in files:
        with open_tensors(file) as tensors:
            # A table is padded to a round size, or lacks the few tokens that were added after training.
            fitting = [key for key, (height, _) in tensors.shapes.items() if 0.98 <= height / tokens <= 1.1]
            if found := likely_tables(fitting) or fitting * (len(fitting) == 1) or likely_tables(tensors.shapes):
                if rows[-1] >= tensors.shapes[found[0]][0]:
                    raise InputError(f"{folder.name}: the tokeniser has tokens that the table {found[0]} lacks.")
                return tensors.rows(found[0], rows), found[0]
    raise InputError(f"{folder.name}: no matrix has a row for each of the tokeniser's {tokens:,} tokens.")
