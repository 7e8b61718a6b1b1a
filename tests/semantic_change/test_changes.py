import csv

import numpy as np
import pytest

import isocore
from isocore import InputError, Space
from tests.support import clustered, rotation


@pytest.mark.parametrize("algorithm", ["cbow", "fasttext"])
def test_swapped_words_come_first_and_two_halves_have_next_to_no_changes(real_space, algorithm):
    source, target = (real_space(f"algorithms/{algorithm}.{half}") for half in "ab")
    still = isocore.changes(source, target)
    assert len(still.changed) < 0.01 * len(still.words)
    swapped = np.random.default_rng(0).choice(sorted(still.words), 20, replace=False).tolist()
    rows, vectors = [target.find(word) for word in swapped], target.vectors.copy()
    vectors[rows] = vectors[rows[::-1]]
    moved = isocore.changes(source, Space.from_array(vectors, target.words), control=(source, target))
    assert len(set(moved.words[:25]) & set(swapped)) >= 16
    assert len(set(moved.changed) & set(swapped)) >= 16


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


def test_a_control_shows_a_change_that_most_words_share():
    control = [Space.from_array(period(seed, 0.3)) for seed in (3, 4)]
    spaces = [Space.from_array(period(seed)) for seed in (1, 2)]
    controlled = isocore.changes(*spaces, control=control)
    assert len(controlled.changed) > 900 > 10 > len(isocore.changes(*spaces).changed)
    assert "Most words moved further" in controlled.notes[-1]


def test_a_copy_has_no_changes_and_what_cannot_be_judged_is_said():
    space = Space.from_array(period(1))
    assert not isocore.changes(space, space).changed
    noise = Space.from_array(np.random.default_rng(0).standard_normal((1000, 40)), frequency_ordered=False)
    assert all(said in " ".join(isocore.changes(space, noise).notes) for said in ("barely align", "frequency order"))
    with pytest.raises(InputError, match="share 50 words"):
        isocore.changes(space, space.head(50))
    with pytest.raises(InputError, match="two spaces"):
        isocore.changes(space, space, control=[space])
