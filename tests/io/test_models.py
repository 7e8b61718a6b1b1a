"""Real small models from the hub, and the other ways in which their files come."""

import json
import shutil

import ml_dtypes
import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file, save_file

import isocore
from isocore import InputError

BPE, WORDPIECE, UNIGRAM = "distilbert/distilgpt2", "sentence-transformers/all-MiniLM-L6-v2", "google-t5/t5-small"
KEY = "embeddings.word_embeddings.weight"


@pytest.fixture(scope="module")
def table(model):
    return load_file(model(WORDPIECE) / "model.safetensors")[KEY]


@pytest.fixture
def folder(model, tmp_path):
    (own := tmp_path / "mine").mkdir()
    shutil.copy(model(WORDPIECE) / "tokenizer.json", own)
    return own


@pytest.mark.parametrize(
    ("name", "token", "key"),
    [(BPE, "Ġwater", "transformer.wte.weight"), (WORDPIECE, "water", KEY), (UNIGRAM, "▁water", "shared.weight")],
)
def test_a_model_is_its_whole_words_with_the_frequent_first(model, name, token, key):
    space, raw = isocore.read_space(model(name)), isocore.read_model(model(name), all_tokens=True)
    assert (space.name, space.words[0], space.frequency_ordered) == (name.split("/")[1], "the", True)
    assert key in space.origin
    assert not [word for word in space.words if word[0] in "Ġ▁#[<" or word.isdigit()]
    assert {"of", "and", "with"} < set(space.words[:60])
    np.testing.assert_array_equal(space.vectors[space.find("water")], raw.vectors[raw.find(token)])
    assert "raw tokens" in " ".join(isocore.measure(raw, space, only="cka", max_words=3000).notes)
    assert len(set(raw.without_affixes().words) ^ set(space.words)) < 0.01 * len(space)


def test_two_models_align_once_their_tokens_are_words(model):
    source, target = (isocore.read_space(model(name), 3000) for name in (BPE, WORDPIECE))
    assert isocore.compare(source, target).pairs[0].value("p_at_1") > 0.8


def test_a_listed_word_is_the_mean_of_its_pieces(model):
    raw = isocore.read_model(model(WORDPIECE), all_tokens=True)
    space = isocore.read_model(model(WORDPIECE), words=["Water", "embeddings", "\N{SNOWMAN}", "Water"])
    assert space.words == ("Water", "embeddings")
    pieces = [raw.find(piece) for piece in ("em", "##bed", "##ding", "##s")]
    np.testing.assert_allclose(space.vectors, [raw.vectors[raw.find("water")], raw.vectors[pieces].mean(0)], atol=1e-6)
    assert "2 of 3" in space.notes[0]


@pytest.mark.parametrize("kind", [np.float16, ml_dtypes.bfloat16])
def test_the_one_shard_with_the_table_is_enough_in_sixteen_bits(model, table, folder, kind):
    save_file(
        {"model.embed_tokens.weight": table.astype(kind), "lm_head.weight": table[::-1].astype(kind)},
        folder / "a.safetensors",
    )
    files = {"model.layers.0.weight": "absent.safetensors", "model.embed_tokens.weight": "a.safetensors"}
    (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": files}))
    own, whole = (isocore.read_space(path, 200) for path in (folder, model(WORDPIECE)))
    np.testing.assert_allclose(own.vectors, whole.vectors, rtol=0.005, atol=1e-6)


def test_an_older_tokeniser_one_folder_up_names_a_series_of_checkpoints(model, table, tmp_path):
    shutil.copy(hf_hub_download(WORDPIECE, "vocab.txt"), tmp_path)
    for step in (500, 1000):
        (tmp_path / f"checkpoint-{step}").mkdir()
        save_file({KEY: table[:, :16] * step}, tmp_path / f"checkpoint-{step}" / "model.safetensors")
    result = isocore.compare(tmp_path, against=model(WORDPIECE), max_words=300)
    assert (result.sources.axis, result.sources.positions, result.records()[0]["test_words"]) == (
        "step",
        (500, 1000),
        300,
    )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"pytorch_model.bin": b"\x80\x04"}, "no weights as safetensors.*pickle"),
        ({"model.safetensors": b"version https://git-lfs.github.com/spec/v1"}, "git lfs pull"),
        ({"model.safetensors": b'\xff\0\0\0\0\0\0\0{"a'}, "damaged"),
        ({"tokenizer.json": b"{"}, "tokenizer.json cannot be read"),
        ({"model.safetensors": {"w": np.ones((3, 3), "f")}}, "no matrix has a row for each"),
        ({"model.safetensors": {KEY: np.ones((30522, 2), "b")}}, "quantised"),
    ],
)
def test_a_folder_that_is_no_whole_model_is_refused_with_its_cause(folder, files, message):
    for name, content in files.items():
        save_file(content, folder / name) if isinstance(content, dict) else (folder / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        isocore.inspect(folder)


def test_fetch_keeps_a_model_once_and_never_over_another_space(model, workspace):
    model(WORDPIECE)
    first, again = (isocore.fetch(model=WORDPIECE, max_words=100) for _ in range(2))
    assert [(own.name, own.size) for own in first.entries] == [("all-MiniLM-L6-v2", 100)]
    assert "already" in again.notes[-1]
    with pytest.raises(InputError, match="another space"):
        isocore.fetch(model=WORDPIECE, max_words=50)
    assert len(workspace.space("all-MiniLM-L6-v2")) == 100
