"""Finding a model's token table among its tensors, and reading rows of it."""

import json
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from isocore.core.arrays import Matrix, Rows
from isocore.core.errors import InputError
from isocore.io.models.tensors import open_tensors
from isocore.io.models.vocabulary import Tokeniser

INDEX, MODULES, CONFIG = "model.safetensors.index.json", "modules.json", "config.json"
NO_SAFETENSORS = (
    "has no weights as safetensors. Its other formats are not read: a PyTorch file is a pickle, which can run code. "
    "In transformers, save_pretrained writes safetensors."
)

_NAMES = "word_embeddings?|wte|embed_tokens|shared|embed_in|tok_embeddings|token_embedding|tokens_embed|embeddings?"
_TABLE = re.compile(rf"(^|\.)({_NAMES})(\.weight)?$")
_HEAD = "lm_head.weight"
_MOST_PADDING = 1.1


@dataclass(frozen=True)
class TokenTable:
    """A matrix that may be the token table."""

    file: Path
    key: str
    height: int

    def rows(self, rows: Rows) -> Matrix:
        """Return tokens' vectors. In model2vec's files, one is row ``mapping[token]`` times ``weights[token]``."""
        with open_tensors(self.file) as tensors:
            mapping, weights = tensors.vector("mapping"), tensors.vector("weights")
            try:
                vectors = tensors.rows(self.key, rows if mapping is None else mapping[rows])
                return vectors if weights is None else vectors * weights[rows, None].astype(vectors.dtype)
            except IndexError:
                raise InputError(f"{self.file.name}: its mapping or its weights do not fit {self.key}.") from None


def module_folder(folder: Path) -> Path:
    """Return the folder with the tokeniser and the table: that of the first module, if modules.json lists any."""
    return folder / _from_json(folder / MODULES, lambda modules: Path(modules[0]["path"]).name, "")


def likely_files(folder: Path) -> list[Path]:
    """Return the files that may hold the token table. Of a model in shards, not all need be there."""
    if not (shards := _from_json(folder / INDEX, lambda index: dict(index["weight_map"]), {})):
        return list(folder.glob("model.safetensors")) or sorted(folder.glob("*.safetensors"))
    return list(dict.fromkeys(folder / Path(shards[key]).name for key in _likely_keys(folder, shards) or shards))


def tables_in(file: Path) -> list[TokenTable]:
    if not file.is_file():
        return []
    with open_tensors(file) as tensors:
        mapping = tensors.vector("mapping")
        heights = {key: shape[0] if mapping is None else len(mapping) for key, shape in tensors.shapes.items()}
    return [TokenTable(file, key, height) for key, height in heights.items()]


def find_table(
    folder: Path, tokeniser: Tokeniser, tables_in: Callable[[Path], list[TokenTable]] = tables_in
) -> TokenTable:
    """Return the matrix with a row for each token: one that is named as such tables are, or else the only one."""
    if not (files := likely_files(folder)):
        raise InputError(f"{folder.name} {NO_SAFETENSORS}")
    tables = {table.key: table for file in files for table in tables_in(file)}
    named, size = [tables[key] for key in _likely_keys(folder, tables)], len(tokeniser.tokens)
    tall = [table for table in named if table.height >= tokeniser.rows_needed]
    fitting = [table for table in tables.values() if tokeniser.rows_needed <= table.height <= _MOST_PADDING * size]
    only = fitting if len(fitting) == 1 and not fitting[0].key.endswith(_HEAD) else []
    if found := [table for table in named if table in fitting] or only or tall:
        return min(found, key=lambda table: (table.key.endswith(_HEAD), abs(table.height - size)))
    if absent := [file.name for file in files if not file.is_file()]:
        raise InputError(f"{folder.name} lacks {absent[0]}, which may hold its token table.")
    short = f" {named[0].key} has {named[0].height:,}." if named else ""
    raise InputError(f"{folder.name}: no matrix has a row for each of the tokeniser's {size:,} tokens.{short}")


def _likely_keys(folder: Path, keys: Collection[str]) -> list[str]:
    """Return the names of token tables, an encoder's before a decoder's, and then of an output layer tied to one."""
    config = _from_json(folder / CONFIG, lambda config: config | (config.get("text_config") or {}), {})
    named = sorted(filter(_TABLE.search, keys), key=lambda key: ("decoder" in key, key))
    return named + [key for key in keys if config.get("tie_word_embeddings", True) and key.endswith(_HEAD)]


def _from_json(file: Path, take: Callable[[Any], Any], default: Any) -> Any:
    try:
        return take(json.loads(file.read_bytes())) if file.is_file() else default
    except (AttributeError, LookupError, TypeError, ValueError):
        raise InputError(f"{file.name} of {file.parent.name} is damaged. Download it again.") from None
