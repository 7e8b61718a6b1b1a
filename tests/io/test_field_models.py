"""The models and periods among the field inputs, each with its right result."""

import numpy as np
import pytest
from safetensors.numpy import load_file

import isocore
from tests.support import unavailable


@pytest.fixture(scope="module")
def inputs(data):
    if not (folder := data.parent / "field-inputs").is_dir():
        unavailable("the field inputs are absent from beside the real data")
    return folder


@pytest.fixture(scope="module")
def words(inputs):
    return isocore.read_space(inputs / "en.vec").words


@pytest.mark.parametrize(
    ("name", "file", "key"),
    [
        ("counted-vocab", "model.safetensors", "roberta.embeddings.word_embeddings.weight"),
        ("sentence-model", "0_Transformer/model.safetensors", "embeddings.word_embeddings.weight"),
        ("tied-shards", "model-00002-of-00002.safetensors", "lm_head.weight"),
        ("added-token", "model.safetensors", "model.embed_tokens.weight"),
    ],
)
def test_each_word_has_its_own_row(inputs, words, name, file, key):
    space = isocore.read_model(inputs / name)
    assert (space.name, space.words) == (name, (*words, "a"))
    np.testing.assert_array_equal(space.vectors, load_file(inputs / name / file)[key][[*range(5, 65), 4]])
    assert ("no row for 2 of the added tokens" in space.notes[-1]) == (name == "added-token")


def test_end_marked(inputs, words):
    assert isocore.read_model(inputs / "end-marked").words == (*words, *"abcdefghijklmnopqrstuvwxyz")


@pytest.mark.parametrize(("max_words", "tokens"), [(20, range(5, 25)), (100, [*range(5, 65), 4])])
def test_static_mapped(inputs, max_words, tokens):
    tensors = load_file(inputs / "static-mapped" / "model.safetensors")
    expected = tensors["embeddings"][tensors["mapping"]] * tensors["weights"][:, None]
    np.testing.assert_allclose(isocore.read_model(inputs / "static-mapped", max_words).vectors, expected[tokens])


def test_counted_tokens_follow_the_special_ones(inputs):
    tokens = isocore.read_model(inputs / "counted-vocab", all_tokens=True).words
    assert tokens[:7] == ("<s>", "<pad>", "</s>", "<unk>", "a", "water", "fire")


def test_decades(inputs):
    assert len(isocore.changes(inputs / "decades/1900-w.npy", inputs / "decades/1990-w.npy").words) == 150
    assert isocore.import_snapshots(inputs / "decades", "decades") == ["decades/1900", "decades/1990"]
