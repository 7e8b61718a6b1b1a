"""The parallel texts and corpora of field work that other tools misread, each with its right result."""

import pytest

import isocore
from isocore.io.parallel import read_parallel
from tests.support import unavailable


@pytest.fixture(autouse=True)
def field_inputs(data, monkeypatch):
    if not (folder := data.parent / "field-inputs").is_dir():
        unavailable("field-inputs is absent; it lies beside the real data")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def pairs(field_inputs):
    return lambda *names: list(filter(all, read_parallel(tuple(field_inputs / name for name in names), "utf-8", [])))


def draft(*documents):
    return isocore.dictionary("en.vec", "xx.vec", train="seeds.tsv", documents=documents)


@pytest.mark.parametrize(
    ("names", "missing"),
    [
        (["book.en.usfm", "book.xx.usfm"], None),
        (["stray-cr.en.txt", "stray-cr.xx.txt"], None),
        (["stray-cr.en.txt", "clean.xx.txt"], None),
        (["pairs.tatoeba.tsv"], None),
        (["pairs.fastalign.txt"], 7),
    ],
)
def test_each_form_gives_the_clean_pairs_and_a_draft(pairs, names, missing):
    clean = pairs("clean.en.txt", "clean.xx.txt")
    assert len(clean) == 120
    found = [tuple(" ".join(text.split()) for text in pair) for pair in pairs(*names)]
    assert found == [pair for row, pair in enumerate(clean) if row != missing]
    drafted = draft(*names)
    assert (drafted.usable, drafted.notes) == (True, ())


def test_usfm_beside_plain_text_is_refused_by_name():
    with pytest.raises(isocore.InputError, match=r"book\.en\.usfm is USFM and clean\.xx\.txt is not"):
        draft("book.en.usfm", "clean.xx.txt")


def test_a_range_is_paired_with_both_its_verses(pairs):
    clean = pairs("clean.en.txt", "clean.xx.txt")
    assert pairs("range.en.txt", "range.xx.txt")[5] == tuple(map(" ".join, zip(clean[5], clean[6], strict=True)))


@pytest.mark.parametrize(
    ("name", "word", "marks"),
    [
        ("book.en.usfm", "field", "v w strong g1000 mrk"),
        ("range.xx.txt", "nika", "range"),
        ("escaped.txt", "bread", "quot apos"),
        ("elan.txt", "nika", "tx sp1 000 500"),
    ],
)
def test_marks_are_no_words(name, word, marks):
    words = set(isocore.train(name, algorithm="ppmi-svd", dim=8, min_count=2).space.words)
    assert words & {word, *marks.split()} == {word}
