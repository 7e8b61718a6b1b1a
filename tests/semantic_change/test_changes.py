import csv

import numpy as np
import pytest

import isocore
from isocore import InputError, Space
from tests.support import clustered, rotation


def swapped(space, words):
    rows, vectors = [space.find(word) for word in words], space.vectors.copy()
    vectors[rows] = vectors[rows[::-1]]
    return Space.from_array(vectors, space.words)


@pytest.mark.parametrize("algorithm", ["cbow", "sgns"])
def test_two_halves_have_no_changes_and_swapped_words_are_found(real_space, algorithm):
    source, target = (real_space(f"algorithms/{algorithm}.{half}") for half in "ab")
    still = isocore.changes(source, target)
    assert still.changed == []
    words = np.random.default_rng(0).choice(sorted(still.words), 20, replace=False).tolist()
    for control in (None, (source, target)):
        changed = isocore.changes(source, swapped(target, words), control=control).changed
        assert len(set(changed) & set(words)) >= max(16, len(changed) - 2)


@pytest.mark.parametrize(("words", "dimension"), [(150, 20), (4000, 20), (4000, 50), (1000, 300)])
def test_gaussian_noise_changes_no_word(words, dimension):
    random = np.random.default_rng(dimension)
    rows = random.standard_normal((words, dimension))
    for level in (0.05, 0.3, 0.6):
        spaces = (Space.from_array(rows + level * random.standard_normal(rows.shape)) for _ in "ab")
        assert isocore.changes(*spaces).changed == []


def period(seed, noise=1.0):
    """Rare words are ten times as noisy as frequent ones."""
    spread = noise * np.geomspace(0.1, 1, 1000)[:, None]
    return clustered(1000, 40) + spread * np.random.default_rng(seed).standard_normal((1000, 40))


def test_a_word_is_judged_at_its_own_frequency(tmp_path):
    later = period(2)
    later[30] += 0.6 * np.random.default_rng(3).standard_normal(40)
    result = isocore.changes(
        Space.from_array(period(1)), Space.from_array(later @ rotation(40)), out=tmp_path / "c.csv"
    )
    first, *others = result.to_dict()["words"]
    assert (first["word"], first["significant"], first["source_rank"]) == ("30", True, 31)
    assert sum(other["distance"] > first["distance"] for other in others) > 100
    assert len(result.changed) < 5
    assert len(first["source_neighbours"]) == 5
    assert "30" not in first["source_neighbours"]
    rows = list(csv.DictReader((tmp_path / "c.csv").read_text("utf-8-sig").splitlines()))
    assert [row["word"] for row in rows] == result.words


def test_a_control_that_does_not_match_ranks_the_words_and_calls_none_real():
    control = [Space.from_array(period(seed, 0.3)) for seed in (3, 4)]
    earlier, later = Space.from_array(period(1)), swapped(Space.from_array(period(2)), ["5", "9"])
    assert set(isocore.changes(earlier, later).changed) == {"5", "9"}
    result = isocore.changes(earlier, later, control=control)
    assert (set(result.words[:2]), result.changed, result.to_dict()["needed_score"]) == ({"5", "9"}, [], None)
    assert "The control does not match" in result.summary()


def test_a_pair_has_no_changes_against_itself_as_the_control():
    spaces = Space.from_array(period(1)), swapped(Space.from_array(period(2)), ["5", "9"])
    assert isocore.changes(*spaces, control=spaces).changed == []


def test_many_changed_words_do_not_hide_each_other():
    earlier, later, *control = (Space.from_array(period(seed)) for seed in (1, 2, 3, 4))
    words = earlier.words[::12]
    for given in (None, control):
        changed = set(isocore.changes(earlier, swapped(later, words), control=given).changed)
        assert len(changed & set(words)) >= 0.95 * max(len(words), len(changed))


def test_a_collapsed_space_has_no_real_changes():
    flat = [Space.from_array(period(seed)[:, :3] @ rotation(40)[:3]) for seed in (1, 2)]
    result = isocore.changes(flat[0], swapped(flat[1], ["5", "9"]))
    assert (result.changed, "collapsed" in result.summary()) == ([], True)


def test_a_copy_has_no_changes_and_what_cannot_be_judged_is_said():
    space = Space.from_array(period(1))
    assert not isocore.changes(space, space).changed
    noise = Space.from_array(np.random.default_rng(0).standard_normal((1000, 40)), frequency_ordered=False)
    assert all(said in repr(isocore.changes(space, noise)) for said in ("barely align", "frequency order"))
    with pytest.raises(InputError, match="share 50 words"):
        isocore.changes(space, space.head(50))
    with pytest.raises(InputError, match="two spaces"):
        isocore.changes(space, space, control=[space])
