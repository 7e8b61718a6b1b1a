import numpy as np
import pytest

from isocore import InputError, Lexicon, Space
from isocore.core.display.numbers import count_label, parse_count
from isocore.core.lexicon import Pairs
from isocore.core.normalize import NORMALIZATIONS, fit_preprocessing
from tests.support import clustered


def space(*words):
    return Space.from_array(clustered(len(words)), words)


def test_a_word_matches_exactly_else_its_most_frequent_spelling():
    found = space("the", "Polish", "POLISH", "polish", "Paris", "PARIS", "nin\u0303o").find
    assert [found(word) for word in ("polish", "POLISH", "pOlish", "paris", "niño", "rome")] == [3, 2, 1, 4, 6, None]


def test_turkish_capitals_and_the_german_sharp_s():
    found = space("İzmir", "Işık", "kir", "Masse", "Maße", "STRASSE", "irak").find
    words = ("izmir", "i\u0307zmir", "ışık", "kır", "maße", "masse", "straße", "Irak")
    assert [found(word) for word in words] == [0, 0, 1, None, 4, 3, 5, 6]


def test_only_a_column_without_capitals_takes_the_most_frequent_spelling():
    both = space("Polish", "polish", "sun")
    for pairs, rows in (((("polish", "polish"),), (0, 0)), ((("polish", "polish"), ("Sun", "sun")), (1, 0))):
        resolved = Lexicon(pairs).resolve(both, both).pairs
        assert (resolved.source[0], resolved.target[0]) == rows


def test_ordinary_vocabularies_have_no_affixes(workspace):
    for name in ("demo/en", "demo/es", "demo/ja"):
        assert workspace.space(name).without_affixes() is workspace.space(name)
    tagged = space(*(f"w{row // 2}_{'NOUN' if row % 2 else 'VERB'}" for row in range(40))).without_affixes()
    assert (tagged.words[:2], "20 rows went" in tagged.notes[0]) == (("w0", "w1"), True)


def test_a_space_is_immutable_and_owns_its_numbers():
    array = np.ones((2, 2), dtype=np.float32)
    made = Space.from_array(array)
    array[0] = 5
    assert made.vectors[0, 0] == 1
    with pytest.raises(ValueError, match="read-only"):
        made.vectors[0] = 0


@pytest.mark.parametrize(
    ("vectors", "words", "cause"),
    [
        ([1, 2], None, "shape"),
        ([[1], [2]], ["a"], "1 word for 2 rows"),
        ([[1], [2]], ["a", "a"], "repeated"),
        ([[1], [np.nan]], ["a", "b"], '"b" are not finite'),
        (["a", "b"], None, "table of numbers"),
    ],
)
def test_a_bad_array_is_refused(vectors, words, cause):
    with pytest.raises(InputError, match=cause):
        Space.from_array(vectors, words)


def test_resolving_says_what_was_dropped():
    pairs = ("sun", "sol"), ("Sun", "SOL"), ("sun", "astro"), ("moon", "luna"), ("star", "sol"), ("x", "y")
    resolved = Lexicon(pairs).resolve(space("moon", "sun"), space("astro", "sol"))
    assert (resolved.pairs.source.tolist(), resolved.pairs.target.tolist()) == ([1, 1], [1, 0])
    assert resolved.dropped == dict.fromkeys(
        ["repeated", "target word not found", "source word not found", "neither word found"], 1
    )
    assert resolved.coverage == 1 / 4


def test_choosing_pairs():
    pairs = Pairs.of([(0, 0), (0, 1), (1, 0), (2, 2), (1, 3)])
    assert pairs.one_to_one().target.tolist() == [0, 2, 3]
    assert pairs.first(3).source.tolist() == [0, 1, 2]


@pytest.mark.parametrize("name", NORMALIZATIONS)
def test_preprocessing_applies_to_one_vector_as_it_was_fitted(name):
    vectors = np.vstack([clustered(), np.zeros((1, 12), np.float32)])
    preprocessing, fitted = fit_preprocessing(vectors, name)
    np.testing.assert_allclose(preprocessing.apply(vectors[7]), fitted[7], atol=1e-6)
    assert np.isfinite(fitted).all()
    assert np.allclose(np.linalg.norm(fitted[:-1], axis=1), 1) == (name != "none")


def test_iterating_leaves_less_of_the_mean():
    means = [np.linalg.norm(fit_preprocessing(clustered() + 1, name)[1].mean(axis=0)) for name in NORMALIZATIONS]
    assert means == sorted(means, reverse=True)
    assert means[-1] < 1e-4


def test_counts():
    assert [parse_count(text) for text in ("100k", "1.5M", " 2b", 7, "1_000")] == [
        100_000,
        1_500_000,
        2 * 10**9,
        7,
        1000,
    ]
    assert [count_label(count) for count in (100_000, 100_001)] == ["100k", "100001"]
    for text in ("", "0", "-1", "1.000", "many"):
        with pytest.raises(InputError, match="not a count"):
            parse_count(text)


def test_a_read_only_array_is_copied_and_checked_like_any_other():
    numbers = np.ones((2, 2), dtype=np.float32)
    view = numbers.view()
    view.setflags(write=False)
    made = Space(("sun", "moon"), view)
    numbers[0] = np.nan
    assert made.vectors[0, 0] == 1
    with pytest.raises(InputError, match='"sun" are not finite'):
        Space(("sun", "moon"), view)
    assert np.shares_memory(made.head(1).vectors, made.vectors)


def test_raw_tokens_that_mark_a_words_end_keep_their_whole_words():
    raw = space(*(f"w{row}</w>" for row in range(20)), *(f"piece{row}" for row in range(20)))
    assert raw.without_affixes().words == tuple(f"w{row}" for row in range(20))


def test_words_are_spelled_alike_whatever_their_apostrophe():
    left, right = space("don’t", "sun"), space("sun", "don't")
    assert Lexicon.identical(left, right).resolve(left, right).pairs.target.tolist() == [1, 0]
