"""The Python API as a notebook's user meets it: what prints, what may be passed, and what help() says."""

import inspect
import io
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import isocore
from isocore import InputError, Space, plots
from isocore.api.texts.what_if import recorded_example
from tests.support import awkward_space, rotated_pair, write_corpus

FUNCTIONS = [
    own for module in (isocore, plots) for name in module.__all__ if inspect.isfunction(own := getattr(module, name))
]
SOURCE, TARGET, LEXICON = rotated_pair(noise=0.5)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    space = awkward_space()
    aligned = isocore.align(space, space, lexicon=isocore.Lexicon.identical(space, space))
    checked = isocore.check(space, space, lexicon=isocore.Lexicon.identical(space, space), remedies=False)
    corpus = write_corpus(tmp_path_factory.mktemp("corpus") / "a.txt", 500)
    found = [aligned, checked, checked.pairs[0], isocore.measure(space, space), isocore.inspect(space)]
    found += [isocore.project(aligned), isocore.neighbourhoods(aligned, "`"), isocore.read_study("recorded/topics")]
    found += [isocore.train(corpus, algorithm="ppmi-svd", dim=5)]
    found += [isocore.dictionary(space, space, train=[(word, word) for word in space.words[60:]])]
    found += [isocore.compare(space, replace(space, name="<i>other")), isocore.changes(space, space)]
    found += [isocore.add_text(corpus, workspace=isocore.Workspace(tmp_path_factory.mktemp("texts")))]
    found += [recorded_example(), isocore.regions(aligned), isocore.motion(dict.fromkeys(("<i>", "b"), (space, space)))]
    return {type(result).__name__: result for result in found}


def test_every_result_prints_briefly_shows_as_a_table_and_gives_a_frame(results):
    classes = {name for name in isocore.__all__ if hasattr(getattr(isocore, name), "to_frame")}
    assert classes == {*results, "FetchResult"}
    for name, result in results.items():
        assert 2 < len(repr(result).splitlines()) < 70, name
        assert "array(" not in repr(result), name
        assert not re.search("<i>|</s>|<w", html := result._repr_html_()), name
        assert "<table>" in html or name == "TextResult", name
        assert not result.to_frame().empty, name


def test_a_frame_holds_the_results_own_numbers():
    aligned, measured = isocore.align(SOURCE, TARGET, lexicon=LEXICON), isocore.measure(SOURCE, TARGET, lexicon=LEXICON)
    row = aligned.to_frame().set_index(["bin", "measure"]).loc["all", "p_at_1"]
    assert (row["low"], row["value"], row["words"]) == (aligned.scores["p_at_1"].low, aligned.p_at_1, 400)
    assert f"{aligned.p_at_1:.3f}" in repr(aligned)
    assert measured.to_frame().set_index("measure")["value"]["rsim"] == measured.rsim


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_help_explains_every_parameter_the_result_and_an_example(function):
    described, rest = inspect.getdoc(function).split("\nArgs:\n")[1].split("\nReturns:\n")
    assert re.findall(r"^    (\w+): ", described, re.MULTILINE) == list(inspect.signature(function).parameters)
    assert f"{function.__name__}(" in rest.split("\nExample:\n")[1]


def test_natural_arguments():
    expected = isocore.align(SOURCE, TARGET, lexicon=LEXICON).p_at_1
    listed, frame = {source: [target] for source, target in LEXICON.pairs}, pd.DataFrame(LEXICON.pairs)
    for lexicon in (
        dict(LEXICON.pairs),
        listed,
        frame,
        frame.set_index(0)[1],
        zip(SOURCE.words, TARGET.words, strict=True),
    ):
        assert isocore.align(SOURCE, TARGET, lexicon=lexicon).p_at_1 == expected
    assert list(isocore.measure(SOURCE, TARGET, lexicon=listed, only="rsim").details) == ["rsim"]
    checked = isocore.check(SOURCE, TARGET, lexicon=listed, remedies=False)
    assert plots.verdict_scale(checked) == plots.verdict_scale(checked.pairs[0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda own: isocore.align(SOURCE, TARGET, lexicon=LEXICON, method=["vecmap"]),
            "`method` must be str, not list",
        ),
        (lambda own: isocore.align(SOURCE, TARGET, lexicon=LEXICON, seed=0.5), "`seed` must be int, not float"),
        (
            lambda own: isocore.measure(SOURCE, TARGET, settings="pairs=5"),
            "`settings` must be Mapping or None, not str",
        ),
        (lambda own: isocore.align(SOURCE, TARGET, lexicon=["s1", "t1"]), "pairs of words"),
        (lambda own: isocore.measure(SOURCE.vectors, TARGET), "Space.from_array"),
        (lambda own: isocore.project(own["MeasureResult"]), "`result` must be AlignResult, not MeasureResult"),
        (lambda own: plots.hubs(own["AlignResult"]), "`result` must be InspectResult, not AlignResult"),
        (lambda own: plots.optimiser_trace(own["AlignResult"]), "procrustes is fitted in one step"),
        (lambda own: plots.game_trace(own["AlignResult"]), "no trace of a GAN"),
        (lambda own: plots.matched_control(own["CheckResult"]), "give `tokens`"),
        (lambda own: plots.loop_diagram(own["MeasureResult"]), 'needs the measure "loops".*`only`'),
        (lambda own: plots.learning_curves(own["StudyResult"]), "one of: corpus-size"),
        (lambda own: plots.algorithm_matrices(own["StudyResult"]), "one of: algorithms"),
        (lambda own: plots.learning_curves(isocore.read_study("recorded/es-size"), "mmr"), 'Did you mean "mrr"'),
        (
            lambda own: plots.learning_curves(isocore.read_study("recorded/es-size"), where={"bin": 1}),
            "bin must be one of",
        ),
        (lambda own: Space(["a"], np.eye(2)), "1 word for 2 rows"),
        (lambda own: Space(["a", "b"], [[0], [np.nan]]), '"b" are not finite'),
    ],
)
def test_a_wrong_argument_is_named(results, call, message):
    with pytest.raises(InputError, match=message):
        call(results)


def test_a_space_neither_freezes_nor_follows_the_callers_array():
    space = Space(["a", "b"], vectors := np.eye(2, dtype=np.float32))
    vectors[0, 0] = 5
    assert (space.words, space.vectors[0, 0], space.vectors.flags.writeable) == (("a", "b"), 1, False)


def test_a_space_that_is_cut_says_so():
    large = Space.from_array(np.random.default_rng(0).standard_normal((200_001, 2)), name="large")
    assert "first 200,000 of its 200,001 words" in " ".join(isocore.measure(large, SOURCE, only="singular").notes)
    assert "first 100 of its 400" in isocore.align(SOURCE, TARGET, lexicon=LEXICON, max_words=100).notes[0]


def table_of(figure):
    data = plots.figure_data(figure)
    assert b"<br>" not in data
    return pd.read_csv(io.BytesIO(data))


def test_a_figures_data_is_tidy():
    aligned = isocore.align(SOURCE, TARGET, lexicon=LEXICON)
    bars, first = table_of(plots.scores_by_frequency(aligned)), aligned.bins[0].scores["p_at_1"]
    assert bars.loc[0, ["y", "low", "high"]].tolist() == pytest.approx([first.value, first.low, first.high])

    measured = isocore.measure(SOURCE, TARGET, only="loops,gh", settings={"h1_words": 60})
    loops = table_of(plots.loop_barcodes(measured)).query("series == 'left'")
    diagram = measured.details["loops"].source
    assert loops.loc[0, ["birth", "death"]].tolist() == pytest.approx(diagram[np.ptp(diagram, axis=1).argmax()])
    assert (table_of(plots.merge_barcodes(measured)).eval("death - birth - x").abs() < 1e-6).all()

    curves = table_of(plots.learning_curves(isocore.read_study("recorded/es-size"), ["mrr", "rsim"]))
    assert set(curves["y_title"]) == {"MRR", "RSIM"}
    assert curves.eval("low <= y <= high").all() and curves.eval("low < high").any()
    cells = table_of(plots.algorithm_matrices(isocore.read_study("recorded/algorithms")))
    assert cells.query("x == y == 'fastText'")["value"].min() > 0.4
