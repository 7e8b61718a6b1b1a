"""A Hugging Face model's folder as a space: its tokeniser names the rows of its token table."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from isocore.core.arguments import public
from isocore.core.errors import InputError
from isocore.core.limits import DEFAULT_MAX_WORDS, check_max_words
from isocore.core.space import Space
from isocore.io.models.table import CONFIG, INDEX, MODULES, find_table, module_folder
from isocore.io.models.vocabulary import Tokeniser

_MARKS = (CONFIG, MODULES, "tokenizer.json", "model.safetensors", INDEX)


def is_model(path: Path) -> bool:
    return path.is_dir() and any((path / name).is_file() for name in _MARKS)


@public
def read_model(
    folder: str | os.PathLike[str],
    max_words: int = DEFAULT_MAX_WORDS,
    *,
    all_tokens: bool = False,
    words: Sequence[str] | None = None,
) -> Space:
    """Read the input embeddings of a Hugging Face model, from safetensors and without PyTorch.

    Args:
        folder: The model's, with its tokeniser. ``isocore.fetch(model=...)`` brings one by name.
        max_words: How many rows are read, at most.
        all_tokens: Take every token as the tokeniser spells it. By default the space is the tokens that are whole
            words, without their markers, the most frequent first as far as the tokeniser tells.
        words: Embed these instead, each as the mean of its pieces. Give the most frequent first.

    Returns:
        A ``Space``.

    Example:
        >>> import isocore
        >>> isocore.read_model("models/gpt2", 6000).words[:3]  # doctest: +SKIP
        ('the', 'an', 'to')
    """
    from scipy import sparse

    check_max_words(max_words)
    if all_tokens and words is not None:
        raise InputError("Give either `words` or `all_tokens`, but not both.")
    if not is_model(folder := Path(folder)):
        raise InputError(f"{folder}: this is no model's folder, which has a tokeniser and safetensors.")
    complete = Tokeniser.of(module := module_folder(folder))
    table = find_table(module, complete)
    tokeniser = replace(complete, tokens={token: row for token, row in complete.tokens.items() if row < table.height})
    if words is not None:
        listed = list(dict.fromkeys([words] if isinstance(words, str) else words))[:max_words]
        found = tokeniser.pieces(listed)
        note = f"Each word is the mean of its pieces. The tokeniser can spell {len(found):,} of {len(listed):,}."
    else:
        tokens = tokeniser.tokens if all_tokens else tokeniser.whole_words()
        found = {word: [row] for word, row in list(tokens.items())[:max_words]}
        kind = "tokens" if all_tokens else f"whole words among the model's {len(tokeniser.tokens):,} tokens"
        note = f"Read the first {len(found):,} of" if len(found) < len(tokens) else "These are"
        note += f" the {len(tokens):,} {kind}."
    if not found:
        raise InputError(f"{folder.name}: the tokeniser has no token for any {'listed' if words else 'whole'} word.")
    notes = [note]
    if lacking := [token for token in complete.tokens if token not in tokeniser.tokens]:
        notes.append(f'The table has no row for {len(lacking):,} of the added tokens, such as "{lacking[0]}".')
    rows, places = np.unique(np.concatenate(list(found.values())), return_inverse=True)
    counts = np.array([len(pieces) for pieces in found.values()])
    shares = np.repeat(1 / counts, counts).astype(np.float32)
    vectors = sparse.csr_array((shares, places, np.r_[0, np.cumsum(counts)])) @ table.rows(rows)
    origin = f"the tensor {table.key} of a model"
    return Space(tuple(found), vectors, model_name(folder), origin, not all_tokens, tuple(notes))


def model_name(folder: Path) -> str:
    """Return a model's name: its folder's, or NAME in the hub's models--OWNER--NAME/snapshots/COMMIT."""
    folder = Path(os.path.abspath(folder))  # noqa: PTH100 (resolve would follow a link to another name)
    return folder.parents[1].name.rpartition("--")[2] if folder.parent.name == "snapshots" else folder.name
