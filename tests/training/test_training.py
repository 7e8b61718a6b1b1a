import errno
import json
import lzma
from collections import Counter
from functools import partial
from itertools import islice, pairwise

import numpy as np
import pytest

import isocore
from isocore.core.progress import silent
from isocore.io.vectors import text
from isocore.training import ALGORITHMS, Trainer, word2vec
from isocore.training.cooccurrence import count_cooccurrences
from isocore.training.corpus import prepare
from isocore.training.ppmi_svd import ppmi
from isocore.training.steps import glove_objective, glove_steps
from tests.support import write_corpus

PAUSABLE = [name for name, entry in ALGORITHMS.items() if entry.pausable]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpus") / "a.txt")


@pytest.fixture(scope="module")
def real_text(data, tmp_path_factory):
    with lzma.open(data / "corpora" / "novels.en.txt.xz") as novels:
        (path := tmp_path_factory.mktemp("novels") / "novels.txt").write_bytes(b"".join(islice(novels, 15_000)))
    return path


def train(corpus, algorithm, settings=None, **options):
    wanted = {"dim": 12, "subsample": 0, "buckets": 2000, "window": 5} | (settings or {})
    known = {key: value for key, value in wanted.items() if key in ALGORITHMS[algorithm].model.model_fields}
    return isocore.train(corpus, algorithm=algorithm, settings=known, **options)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_two_samples_of_one_language_give_alike_spaces(corpus, tmp_path, algorithm):
    other = write_corpus(tmp_path / "b.txt", seed=1)
    spaces = train(corpus, algorithm).space, train(other, algorithm, seed=1).space
    assert isocore.measure(*spaces, only=["rsim"]).rsim > 0.7


@pytest.mark.parametrize("algorithm", PAUSABLE)
def test_snapshots_are_states_of_the_one_run(corpus, tmp_path, algorithm):
    engine = ALGORITHMS[algorithm].pausable[0]
    plain = train(corpus, algorithm, engine=engine)
    paused = train(corpus, algorithm, snapshots="10k,50k,9M", out=tmp_path / "a")
    np.testing.assert_array_equal(plain.space.vectors, paused.space.vectors)
    assert [snapshot.tokens for snapshot in paused.snapshots] == [10_000, 50_000]
    assert "no snapshot at 9M" in paused.notes[0]
    losses = [snapshot.loss for snapshot in (*paused.snapshots, paused.finished)]
    assert losses[0] > losses[-1]
    early = isocore.read_space(paused.snapshots[0].path)
    assert early.words == plain.space.words
    assert not np.allclose(early.vectors, plain.space.vectors, atol=1e-3)
    assert not np.array_equal(train(corpus, algorithm, engine=engine, seed=1).space.vectors, plain.space.vectors)


def test_every_token_is_read_once_an_epoch_under_one_falling_rate(corpus, tmp_path, monkeypatch):
    batches, begin = [], word2vec.GensimLearner.__post_init__

    def spy(learner):
        begin(learner)
        learner.train_batch = lambda sentences, rate: partial(batches.append, (sum(map(len, sentences)), rate))

    monkeypatch.setattr(word2vec.GensimLearner, "__post_init__", spy)
    result = train(corpus, "sgns", {"epochs": 2, "rate": 0.1}, snapshots=[12_345], out=tmp_path / "run")
    starts = np.cumsum([0, *(size for size, _ in batches)])
    assert 12_345 in starts
    assert starts[-1] == result.finished.tokens == 2 * 39_600
    assert [rate for _, rate in batches] == pytest.approx(0.1 * (1 - starts[:-1] / starts[-1]))


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
def test_the_three_engines_of_fasttext_agree_on_real_text(real_text, tmp_path, architecture):
    def run(engine, seed):
        settings = {
            "architecture": architecture,
            "dim": 24,
            "epochs": 2,
            "buckets": 20_000,
            "min_count": 20,
            "subsample": 1e-3,
            "shuffle": True,
            "tokenizer": "as-is",
        }
        return isocore.train(real_text, engine=engine, seed=seed, settings=settings, out=tmp_path / str(seed))

    library, gensim, reseeded = run("fasttext", 0), run("gensim", 1), run("gensim", 2)
    across, within = (isocore.measure(other.space, gensim.space, only=["rsim"]).rsim for other in (library, reseeded))
    assert across > within - 0.1 > 0.75
    assert library.finished.loss == pytest.approx(gensim.finished.loss, rel=0.05)
    ours = run("numba", 3)
    assert isocore.measure(ours.space, gensim.space, only=["rsim"]).rsim > within - 0.1
    assert ours.finished.loss == pytest.approx(library.finished.loss, rel=0.05)
    np.testing.assert_allclose(isocore.read_space(ours.model).vectors, ours.space.vectors, atol=1e-4)
    assert (library.settings["engine"], gensim.settings["engine"], gensim.model) == ("fasttext", "gensim", None)
    model = isocore.read_space(library.model)
    np.testing.assert_array_equal(model.vectors[model.find("the")], library.space.vectors[0])


@pytest.mark.parametrize("algorithm", ["fasttext", "ppmi-svd"])
def test_runs_without_snapshots_repeat_exactly(corpus, algorithm):
    np.testing.assert_array_equal(train(corpus, algorithm).space.vectors, train(corpus, algorithm).space.vectors)


def test_the_small_preset_has_the_numba_engine_which_repeats_and_pauses(corpus, tmp_path):
    options = {"preset": "small", "dim": 10, "epochs": 2, "settings": {"buckets": 1_000}}
    plain, paused = isocore.train(corpus, **options), isocore.train(corpus, snapshots="10k", out=tmp_path, **options)
    assert (plain.settings["engine"], len(paused.snapshots)) == ("numba", 1)
    np.testing.assert_array_equal(plain.space.vectors, paused.space.vectors)
    with pytest.raises(isocore.InputError, match="diverged"):
        train(corpus, "fasttext", {"rate": 1e6}, engine="numba")


def test_threads_learn_what_one_thread_does(corpus):
    one, two = (train(corpus, "sgns", threads=threads).space for threads in (1, 2))
    assert isocore.measure(one, two, only=["rsim"]).rsim > 0.9


def test_the_table_and_its_ppmi_by_hand(tmp_path):
    small = prepare([["a", "b", "a", "c"], ["c", "b"]], tmp_path, name="small", min_count=1)
    assert small.words == ("a", "b", "c")
    table = count_cooccurrences(small, 2, silent, harmonic=True).toarray()
    np.testing.assert_allclose(table, [[1, 2, 1], [2, 0, 1.5], [1, 1.5, 0]])
    with np.errstate(divide="ignore"):
        expected = np.maximum(np.log(table * table.sum() / np.outer(table.sum(1), table.sum(0))), 0)
    np.testing.assert_allclose(ppmi(count_cooccurrences(small, 2, silent, harmonic=True), 1).toarray(), expected)


def test_a_glove_step_follows_the_gradient_of_its_objective():
    before = np.random.default_rng(0).standard_normal((2, 5)).astype(np.float32)
    cells, logs, weights = np.array([[0, 1]], np.int32), np.float32([1.5]), np.float32([0.6])

    def objective(parameters):
        word, context = parameters.astype(float)
        return 0.3 * (word[:4] @ context[:4] + word[4] + context[4] - 1.5) ** 2

    nudges = 1e-4 * np.eye(10).reshape(10, 2, 5)
    gradient = np.reshape([(objective(before + nudge) - objective(before - nudge)) / 2e-4 for nudge in nudges], (2, 5))
    after = before.copy()
    glove_steps(after, np.ones_like(after), cells, logs, weights, (0, 1), 0.05)
    np.testing.assert_allclose((before - after) / 0.05, gradient, rtol=1e-3)
    assert glove_objective(before, cells, logs, weights) == pytest.approx(objective(before), rel=1e-5)


def test_gloves_objective_falls_through_a_run(corpus, tmp_path):
    result = train(corpus, "glove", snapshots="10k,50k,200k", out=tmp_path / "run")
    objectives = [snapshot.objective for snapshot in (*result.snapshots, result.finished)]
    assert all(earlier > later for earlier, later in pairwise(objectives))
    assert objectives[-1] < objectives[0] / 5


def test_samples_are_nested_and_halves_and_held_out_text_are_apart(tmp_path):
    (path := tmp_path / "a.txt").write_text("".join(f"line{n} of text\n" for n in range(2000)), encoding="utf-8")
    trainer = Trainer.choose("sgns", ALGORITHMS["sgns"].configure(), engine=None, snapshots=False, seed=0)

    def read(**options):
        made = trainer.read(path, tmp_path, **options)
        return made, Counter(word for sentence in made.sentences() for word in sentence if word.startswith("line"))

    (small, few), (large, many) = read(size=300), read(size=3000)
    assert (small.tokens, large.tokens) == (300, 3000)
    assert few < many
    assert small.held_out == large.held_out
    assert len(large.held_out) == 20
    assert not {sentence[0] for sentence in large.held_out} & set(many)
    assert not read(half="a")[1] & read(half="b")[1]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (" \n...\n", {}, "the corpus is empty"),
        ("a b a", {"min_count": 9}, 'minimum count of 9 leaves no words.*"a", has a count of 2'),
        ("私は毎朝冷たい水を飲みます。\n" * 9, {}, "For Japanese"),
        ("a b", {"threads": 0}, '"threads" = 0'),
        ("a b", {"snapshots": "1k", "engine": "fasttext"}, "cannot pause"),
        ("a b", {"snapshots": "1k", "algorithm": "ppmi-svd"}, "no run to take snapshots of"),
    ],
)
def test_what_cannot_be_trained_is_refused_and_leaves_nothing(tmp_path, content, options, message):
    (path := tmp_path / "a.txt").write_text(content, encoding="utf-8")
    with pytest.raises(isocore.InputError, match=message):
        isocore.train(path, out=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("rate", [5, 1000])
@pytest.mark.parametrize(
    ("algorithm", "engine"), [("fasttext", "fasttext"), *((name, ALGORITHMS[name].pausable[0]) for name in PAUSABLE)]
)
def test_a_diverging_rate_is_named(corpus, algorithm, engine, rate):
    with pytest.raises(isocore.InputError, match=f"diverged.*rate of {rate} is too high"):
        train(corpus, algorithm, {"rate": rate}, engine=engine)


def test_a_full_disk_keeps_earlier_snapshots_and_no_half_file(corpus, tmp_path, monkeypatch):
    encode, calls = text.encode, []

    def fill_up(words, vectors):
        calls.append(1)
        yield from encode(words, vectors)
        if len(calls) > 1:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(text, "encode", fill_up)
    with pytest.raises(OSError, match="No space left"):
        train(corpus, "sgns", snapshots="10k,20k", out=(out := tmp_path / "out"))
    assert sorted(path.name for path in out.iterdir()) == ["run.json", "snapshot-10000.vec"]
    assert json.loads((out / "run.json").read_text(encoding="utf-8"))["final"] is None


def test_a_run_moves_from_a_folder_into_the_workspace(corpus, tmp_path, workspace):
    result = train(corpus, "cbow", snapshots="10k", out=tmp_path / "out")
    names = isocore.import_snapshots(tmp_path / "out", "mine")
    assert names == ["mine/10k", "mine/198k"]
    np.testing.assert_allclose(workspace.space(names[1]).vectors, result.space.vectors, rtol=1e-5)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_preset_is_valid(algorithm):
    entry = ALGORITHMS[algorithm]
    assert {"quick", "small"} <= set(entry.presets)
    same = [preset for preset in entry.presets if entry.configure(preset) == entry.configure()]
    assert same == ["small"] * (algorithm == "subword-svd")  # which is made for a small corpus


def test_the_papers_fasttext_presets():
    vulic, hartmann = (ALGORITHMS["fasttext"].configure(preset) for preset in ("vulic", "hartmann"))
    assert (vulic.min_n, vulic.max_n, vulic.rate, vulic.negatives, vulic.window, vulic.epochs) == (
        3,
        6,
        0.025,
        15,
        5,
        15,
    )
    assert (hartmann.dim, hartmann.window, hartmann.negatives, hartmann.subsample) == (300, 5, 5, 1e-4)


def test_a_run_that_ends_worse_than_untrained_says_so_wherever_it_goes(corpus, workspace):
    assert not train(corpus, "sgns").notes
    (note,) = train(corpus, "sgns", {"rate": 1}, name="hot").notes
    assert "an untrained model has 4.159" in note
    assert note in isocore.measure("hot/final", "hot/final").notes[0]


def test_the_fasttext_library_reports_on_the_way_with_one_thread(corpus):
    reports = []
    train(corpus, "fasttext", {"epochs": 25}, progress=lambda *report: reports.append(report))
    shares = [share for share, activity in reports if "fastText library" in activity]
    assert shares == sorted(shares)
    assert any(0.3 < share < 0.8 for share in shares)
