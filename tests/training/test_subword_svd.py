from collections import Counter

import numpy as np
import pytest

import isocore
from isocore import InputError
from isocore.core.normalize import unit
from isocore.core.progress import silent
from isocore.diagnosis.health import examine
from isocore.training import subword_svd
from isocore.training.corpus import prepare
from tests.support import write_corpus


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "corpus.txt", sentences=1500)


def test_the_table_counts_what_a_loop_over_the_windows_counts(tmp_path, monkeypatch):
    monkeypatch.setattr(subword_svd, "_CHUNK_CELLS", 40)
    sentences = [text.split() for text in ("a b c a houses", "household a", "b", "c c b a a houses b")]
    corpus = prepare(sentences, tmp_path, name="text", min_count=2, hold_out=False)
    table = subword_svd.count_contexts(corpus, 2, 200, silent).toarray()
    words, starts, expected = [*corpus.words, *corpus.rare], ["a", "b", "c", "house"], Counter()
    for sentence in sentences:
        for place, word in enumerate(sentence):
            for gap in (gap for gap in (-2, -1, 1, 2) if 0 <= place + gap < len(sentence)):
                column = starts.index(sentence[place + gap][:5])
                expected[words.index(word), 400 + column] += 1 if abs(gap) == 1 else 0.5
                expected[words.index(word), column + 200 * (gap > 0)] += abs(gap) == 1
    assert {cell: table[cell] for cell in zip(*table.nonzero(), strict=True)} == +expected


def test_a_run_repeats_and_a_narrow_space_is_the_start_of_a_wide_one(corpus):
    wide, again, narrow = (isocore.train(corpus, dim=dim).space.vectors for dim in (60, 60, 20))
    assert np.array_equal(wide, again) and np.allclose(wide[:, :20], narrow, atol=1e-5)


def test_two_samples_of_one_language_align(tmp_path):
    left, right = (isocore.train(write_corpus(tmp_path / f"{n}.txt", seed=n), dim=20).space for n in (1, 2))
    assert isocore.align(left, right, lexicon=isocore.Lexicon.identical(left, right)).p_at_1 > 0.8


@pytest.mark.parametrize("where", [{}, {"name": "run"}, {"out": "run"}])
def test_an_unseen_word_lies_by_the_words_that_share_its_parts(where, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = isocore.train(write_corpus(tmp_path / "corpus.txt", 1500, prefix="word"), dim=20, **where)
    seen, unseen, strange = result.vectors_of(["word123", "word123s", "qq"])
    assert np.allclose(seen, result.space.vectors[result.space.row_of("word123")]) and not strange.any()
    assert result.space.words[np.argmax(unit(result.space.vectors) @ unseen)].startswith("word12")


def test_a_draft_takes_a_listed_words_vector_from_the_stored_parts(tmp_path):
    for side in "ab":
        isocore.train(write_corpus(tmp_path / f"{side}.txt", 1500, prefix=f"{side}word"), dim=20, name=side)
    seeds = [(f"aword{n}", f"bword{n}" + "s" * (n < 5)) for n in range(100)]
    assert "parts of words in b/final: 5." in " ".join(isocore.dictionary("a/final", "b/final", train=seeds).notes)


@pytest.mark.parametrize(
    ("asked", "algorithm"),
    [
        ({}, "subword-svd"),
        ({"preset": "small"}, "subword-svd"),
        ({"epochs": 1}, "fasttext"),
        ({"settings": {"epochs": 1}}, "fasttext"),
    ],
)
def test_a_small_text_is_counted_unless_something_of_fasttext_is_asked_for(corpus, asked, algorithm):
    assert isocore.train(corpus, dim=4, **asked).settings["algorithm"] == algorithm


def test_a_large_text_gets_fasttext(corpus, monkeypatch):
    monkeypatch.setattr("isocore.api.train._SMALL_TOKENS", 10_000)
    assert isocore.train(corpus, dim=2).settings["algorithm"] == "fasttext"


def test_forms_are_merged_under_a_lemma_or_their_commonest(tmp_path):
    (path := tmp_path / "es.txt").write_text("las niñas cantaban\nla niña cantaba\nellas cantaban\n" * 3, "utf-8")
    lemmas, stems = (isocore.train(path, settings={"lemmatizer": name}).space.words for name in ("es", "stems"))
    assert {"niño", "cantar"} <= set(lemmas) and "niñas" not in lemmas
    assert "cantaban" in stems and "cantaba" not in stems
    with pytest.raises(InputError, match="none, stems"):
        isocore.train(path, settings={"lemmatizer": "xx"})


def test_the_quick_preset_does_not_collapse_on_a_testament():
    space = isocore.train("demo/bible/es", algorithm="fasttext", preset="quick").space
    assert examine(space, "unit-center-unit").directions > 30
