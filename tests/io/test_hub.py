"""Models by name, revision or address, from a stand-in for the hub, and from the cache alone."""

import json
import shutil
from types import SimpleNamespace

import numpy as np
import pytest
from huggingface_hub import constants, errors
from safetensors.numpy import load_file

import isocore
from isocore import InputError, IsocoreError
from isocore.io.models import hub
from tests.io.test_model_layouts import TABLE, write_model, write_shards


def info_on(files):
    return SimpleNamespace(siblings=[SimpleNamespace(rfilename=file) for file in files])


@pytest.fixture
def served(monkeypatch, tmp_path):
    """Each folder of ``revisions`` is a revision of some/model. ``asked`` lists the weights that were downloaded."""
    revisions, cache, asked = tmp_path / "hub", tmp_path / "cache", []

    def listing(name, revision, timeout):
        if not (folder := revisions / revision).is_dir():
            raise errors.RevisionNotFoundError.__new__(errors.RevisionNotFoundError)
        return info_on(file.relative_to(folder).as_posix() for file in folder.rglob("*.*"))

    def bring(name, file, revision):
        asked.extend([file] * file.endswith(".safetensors"))
        (cache / revision / file).parent.mkdir(parents=True, exist_ok=True)
        return shutil.copy(revisions / revision / file, cache / revision / file)

    def header(name, file, revision):
        return SimpleNamespace(tensors=load_file(revisions / revision / file))

    monkeypatch.setattr("huggingface_hub.model_info", listing)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", bring)
    monkeypatch.setattr("huggingface_hub.parse_safetensors_file_metadata", header)
    return SimpleNamespace(revisions=revisions, asked=asked)


@pytest.mark.parametrize(
    ("typed", "revision"),
    [
        (" some/model ", "main"),
        ("some/model@v1.0", "v1.0"),
        ("some/model@refs/pr/2", "refs/pr/2"),
        ("huggingface.co/some/model/", "main"),
        ("https://hf.co/some/model?library=transformers#usage", "main"),
        ("https://huggingface.co/some/model/tree/step1000", "step1000"),
        ("https://huggingface.co/some/model/tree/refs%2Fpr%2F2", "refs/pr/2"),
        ("https://huggingface.co/some/model/blob/v2/model.safetensors", "v2"),
    ],
)
def test_a_name_or_an_address_gives_the_revision(typed, revision):
    assert hub.locate(typed) == ("some/model", revision)


@pytest.mark.parametrize("typed", ["some/model@", "https://hf.co/some/model/tree/main/text_encoder", "a/b/c"])
def test_no_part_of_an_address_is_passed_over(typed):
    with pytest.raises(InputError, match="neither a folder nor a name"):
        hub.locate(typed)


def test_two_revisions_are_two_spaces(served, workspace):
    write_model(served.revisions / "main", {"wte.weight": TABLE})
    write_model(served.revisions / "refs/pr/2", {"wte.weight": -TABLE})
    for typed in ("https://huggingface.co/some/model/tree/main", "some/model@refs/pr/2"):
        isocore.fetch(model=typed)
    early = workspace.space("model@refs-pr-2")
    assert early.origin == "some/model@refs/pr/2 on Hugging Face"
    np.testing.assert_array_equal(early.vectors, -workspace.space("model").vectors)
    with pytest.raises(InputError, match='no revision "v9"'):
        isocore.fetch(model="some/model@v9")


@pytest.mark.parametrize("key", ["model.embed_tokens.weight", "lm_head.weight"])
def test_only_the_shard_whose_table_fits_is_downloaded_from_the_first_module(served, workspace, key):
    write_shards(served.revisions / "main" / "0_Transformer", {"audio.embed_tokens.weight": TABLE[:2]}, {key: TABLE})
    (served.revisions / "main" / "modules.json").write_text(json.dumps([{"path": "0_Transformer"}]))
    isocore.fetch(model="some/model", all_tokens=True)
    assert served.asked == ["0_Transformer/1.safetensors"]
    np.testing.assert_array_equal(workspace.space("model.tokens").vectors, TABLE)


@pytest.mark.parametrize(
    ("answer", "message"),
    [(errors.GatedRepoError, "gated.*HF_TOKEN"), (errors.RepositoryNotFoundError, "not found"), (None, "no weights")],
)
def test_a_model_that_cannot_be_had_says_why(monkeypatch, answer, message):
    def listing(name, revision, timeout):
        if answer:
            raise answer.__new__(answer)
        return info_on(["tokenizer.json", "pytorch_model.bin"])

    monkeypatch.setattr("huggingface_hub.model_info", listing)
    with pytest.raises(InputError, match=message):
        isocore.fetch(model="some/model")


def test_offline_the_cache_serves_the_revisions_that_it_has_whole(monkeypatch, tmp_path, workspace):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    cached = tmp_path / "models--some--model"
    (cached / "refs").mkdir(parents=True)
    for revision, commit in {"main": "a" * 40, "cut-short": "b" * 40}.items():
        (cached / "refs" / revision).write_text(commit)
        write_model(cached / "snapshots" / commit, {"wte.weight": TABLE})
    (cached / "snapshots" / ("b" * 40) / "model.safetensors").unlink()
    assert isocore.fetch(model="some/model").entries[0].size == 2
    for typed in ("some/model@cut-short", "some/model@other", "some/other"):
        with pytest.raises(IsocoreError, match="Could not download"):
            isocore.fetch(model=typed)
