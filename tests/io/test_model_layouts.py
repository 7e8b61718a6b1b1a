"""Small made-up models, in the layouts that real ones have."""

import json

import numpy as np
import pytest
from safetensors.numpy import save_file

import isocore
from isocore import InputError

TOKENS = ["[UNK]", "a", "water", "##s"]
TABLE = np.arange(1, 13, dtype=np.float32).reshape(4, 3)
ONE_HOT = np.eye(20, dtype=np.float32)


def write_model(folder, tensors, files=None):
    """``files`` are texts, or what is written as JSON. By default they are a tokeniser of ``TOKENS``."""
    folder.mkdir(parents=True, exist_ok=True)
    save_file(tensors, folder / "model.safetensors")
    for name, content in (files or {"vocab.txt": "\n".join(TOKENS)}).items():
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return folder


def write_shards(folder, *shards):
    for number, tensors in enumerate(shards):
        (write_model(folder, tensors) / "model.safetensors").rename(folder / f"{number}.safetensors")
    files = {key: f"{number}.safetensors" for number, tensors in enumerate(shards) for key in tensors}
    (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": files}))
    return folder


def rows_of(folder, **how):
    """Return the rows of ``ONE_HOT`` that make each word."""
    space = isocore.read_model(folder, **how)
    return {word: np.flatnonzero(vector).tolist() for word, vector in zip(space.words, space.vectors, strict=True)}


@pytest.mark.parametrize(
    "shards",
    [
        [{"audio.embed_tokens.weight": ONE_HOT}, {"text.embed_tokens.weight": TABLE}],
        [{"audio.embed_tokens.weight": ONE_HOT}, {"lm_head.weight": TABLE}],
        [{"lm_head.weight": -TABLE}, {"model.embed_tokens.weight": TABLE}],
        [{"layers.0.weight": ONE_HOT}, {"unheard_of.weight": TABLE}],
    ],
)
def test_the_table_is_known_by_its_shape(tmp_path, shards):
    np.testing.assert_array_equal(isocore.read_model(write_shards(tmp_path, *shards), all_tokens=True).vectors, TABLE)


@pytest.mark.parametrize("config", [{"tie_word_embeddings": False}, {"text_config": {"tie_word_embeddings": False}}])
def test_an_untied_output_layer_does_not_stand_in_for_a_missing_shard(tmp_path, config):
    write_shards(tmp_path, {"model.embed_tokens.weight": TABLE}, {"lm_head.weight": -TABLE})
    (tmp_path / "config.json").write_text(json.dumps(config))
    (tmp_path / "0.safetensors").unlink()
    with pytest.raises(InputError, match=r"lacks 0\.safetensors"):
        isocore.read_model(tmp_path)


@pytest.mark.parametrize(
    ("tensors", "files", "message"),
    [
        ({"wte.weight": TABLE[:3]}, None, "4 tokens. wte.weight has 3"),
        ({"embeddings": TABLE, "mapping": np.array([0, 1, 9, 2])}, None, "damaged"),
        ({"embeddings": TABLE, "weights": np.ones(2)}, None, "weights do not fit"),
        ({"wte.weight": TABLE}, {"vocab.txt": "a 9\nwater 8\n"}, "with counts needs its bpe.codes"),
        ({"wte.weight": TABLE}, {"vocab.txt": "a 9\n\nwater 8\n", "bpe.codes": ""}, "line 2 is not a token"),
        ({"wte.weight": TABLE}, {"vocab.txt": "a 9\nwater 8\n \n", "bpe.codes": ""}, "no merges"),
        ({"wte.weight": TABLE}, {"modules.json": "[]"}, "modules.json .* is damaged"),
    ],
)
def test_files_that_do_not_fit_together_are_refused(tmp_path, tensors, files, message):
    with pytest.raises(InputError, match=message):
        isocore.read_model(write_model(tmp_path, tensors, files), 1)


@pytest.mark.parametrize(
    "files",
    [
        {"vocab.txt": "a 9\nre@@ 8\nsun 7\n", "bpe.codes": "r e 9\ns u 8\nsu n</w> 7\n"},
        {
            "vocab.json": {"<s>": 0, "<pad>": 1, "</s>": 2, "<unk>": 3, "a</w>": 4, "re": 5, "sun</w>": 6},
            "merges.txt": "r e 9\ns u 8\nsu n</w> 7\n",
        },
    ],
)
def test_merges_may_pass_through_a_piece_that_has_no_row(tmp_path, files):
    write_model(tmp_path, {"wte.weight": ONE_HOT[:8]}, files)
    assert rows_of(tmp_path) == {"sun": [6], "a": [4]}
    assert rows_of(tmp_path, words=["Resun", "sua", "é"]) == {"Resun": [5, 6]}


@pytest.mark.parametrize("as_one_file", [False, True])
def test_end_marked_bytes_are_decoded(tmp_path, as_one_file):
    tokens = ["a</w>", "t", "Ã", "©</w>", "Ń", "Ã©</w>", "tÃ©</w>"]
    files = {"vocab.json": dict(zip(tokens, range(7), strict=True)), "merges.txt": "Ã ©</w>\nt Ã©</w>\n"}
    if as_one_file:
        by_bytes = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
        split = {"type": "Sequence", "pretokenizers": [{"type": "WhitespaceSplit"}, by_bytes]}
        merges = files["merges.txt"].splitlines()
        model = {"type": "BPE", "vocab": files["vocab.json"], "merges": merges, "end_of_word_suffix": "</w>"}
        files = {"tokenizer.json": {"version": "1.0", "pre_tokenizer": split, "decoder": by_bytes, "model": model}}
    write_model(tmp_path, {"wte.weight": ONE_HOT[:7]}, files)
    assert rows_of(tmp_path) == {"té": [6], "a": [0], "é": [5]}
    assert rows_of(tmp_path, words=["tté"]) == {"tté": [1, 6]}


def test_a_script_without_spaces_needs_no_marker(tmp_path):
    tokens = ["<unk>", "▁", "▁a", "的", "中国", "▁中国", "ing", "ภาษา", "\N{THAI CHARACTER MAI EK}า", "▁sun", "の。"]
    spaces = {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"}
    model = {"type": "Unigram", "unk_id": 0, "vocab": [[token, -1.0 - row] for row, token in enumerate(tokens)]}
    described = {"version": "1.0", "pre_tokenizer": spaces, "decoder": spaces, "model": model}
    write_model(tmp_path, {"shared.weight": ONE_HOT[:11]}, {"tokenizer.json": described})
    assert list(rows_of(tmp_path).items()) == [("的", [3]), ("中国", [4]), ("ภาษา", [7]), ("sun", [9]), ("a", [2])]
    assert rows_of(tmp_path, words=["中国", "的中国"]) == {"中国": [4], "的中国": [3, 4]}
    raw = [f"▁word{number}" for number in range(10)] + ["中国", "ing"]
    assert isocore.Space.from_array(ONE_HOT[:12], raw).without_affixes().words[9:] == ("word9", "中国")
