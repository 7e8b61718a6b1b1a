import pytest

import isocore
from isocore import InputError, Lexicon
from isocore.studies.engine.fixed_test import Dictionaries, FixedTest
from tests.studies.support import SPEC


@pytest.mark.parametrize(("source", "target"), [("demo/en", "demo/novels-a"), ("demo/es", "demo/es-small")])
def test_a_lexicon_of_two_languages_is_refused_for_one(workspace, source, target):
    dictionaries = Dictionaries(workspace.lexicon("demo/en-es"), None)
    with pytest.raises(InputError, match="is not for the languages of the source and the target"):
        FixedTest.of(workspace.space(source), workspace.space(target), dictionaries)


def test_a_lexicon_of_which_a_small_corpus_has_few_words_is_taken(workspace):
    known = workspace.lexicon("demo/en-ja").pairs
    rare = Lexicon(
        tuple((word, other if place % 15 == 0 else f"{other}x") for place, (word, other) in enumerate(known))
    )
    fixed = FixedTest.of(workspace.space("demo/en"), workspace.space("demo/ja"), Dictionaries(rare, None))
    assert len(fixed.listed) == len(known[::15])


def test_a_legend_names_the_seed_pairs_that_were_used(run):
    result = run(SPEC | {"study": "training-duration", "snapshots": ["5k"], "seeds": [0], "seed_pairs": [100, 5000]})
    used = int(result.table.query("measure == 'usable_seeds'")["value"].max())
    assert used < 200

    def legend(study):
        return [trace.name for trace in isocore.plots.learning_curves(study, "mrr").data if trace.showlegend]

    assert legend(result) == ["Procrustes, 100 seed pairs", f"Procrustes, {used} seed pairs (5,000 asked for)"]
    sizes = isocore.read_study("recorded/es-size")
    fewest = sizes.table.query("measure == 'usable_seeds' and seed_pairs == 1000")["value"].min()
    assert legend(sizes)[0].endswith(f", {fewest:.0f} to 1,000 seed pairs")
