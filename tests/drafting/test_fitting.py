import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

import isocore
from isocore import Space
from isocore.cli.main import cli
from isocore.drafting.fitting import weighed_answers
from isocore.io.vectors import text
from tests.drafting.support import languages, verses, write_verses
from tests.support import write_lexicon


def drafted(*spaces, **given):
    """Return a draft, and whether it took a whole fit."""
    doing = set()
    draft = isocore.dictionary(*spaces, **given, progress=lambda _, activity: doing.add(activity))
    return draft, "Weighing the evidence on held-out seeds" in doing


def test_an_answer_reaches_the_other_forms_of_its_word_as_in_a_whole_fit():
    source, target, train, test = languages(forms=True)
    known = dict(test.pairs)
    stems = [word for word in known if f"{word}ing" in known]
    given = {"train": train, "accepted": [(word, known[word]) for word in stems]}
    first, _ = drafted(source, target, train=train)
    (quick, slow), (whole, _) = drafted(source, target, **given), drafted(source, target, **given, whole=True)

    def right(draft):
        return np.mean([draft.translate(f"{word}ing")[0][0] in (known[word], f"{known[word]}ыш") for word in stems])

    assert not slow and right(first) < 0.1 < 0.9 < right(quick) == pytest.approx(right(whole), abs=0.05)
    assert (quick.unweighed_answers, quick.p_at_1) == (len(stems), first.p_at_1)
    assert f"{len(stems)} accepted pairs that the weights of the evidence and the scores have not." in repr(quick)
    assert (whole.unweighed_answers, whole.refit_note) == (0, None)


def test_a_word_whose_proposals_are_all_rejected_keeps_getting_new_ones():
    source, target, train, test = languages(shape=True)
    word, rejected = test.pairs[0][0], []
    for _ in range(4):
        proposals = isocore.dictionary(source, target, train=train, rejected=rejected or None).translate(word)
        rejected += [(word, own) for own, _ in proposals]
    assert len(set(rejected)) == 20


def test_a_refit_leaves_the_probabilities_of_other_words_and_reads_no_document_again(tmp_path, monkeypatch):
    source, target, train, test = languages()
    given = {"train": train, "documents": write_verses(tmp_path, train.pairs + test.pairs[:100])}
    first, _ = drafted(source, target, **given)
    monkeypatch.delattr("isocore.word_alignment.bitext.read_parallel")
    word, target_word = test.pairs[0]
    quick, slow = drafted(source, target, **given, rejected=[test.pairs[0]])
    assert not slow and first.translate(word)[0][0] == target_word not in dict(quick.translate(word))
    assert quick.found_seeds == first.found_seeds - 1
    assert quick.provenance["inputs"][-2:] == first.provenance["inputs"][-2:]
    before, after = (np.array([own.translate(word)[0][1] for word, _ in test.pairs[1:100]]) for own in (first, quick))
    assert np.abs(after - before).mean() < 0.01


def test_a_refit_is_the_same_where_the_cache_is_damaged_or_cannot_be_written(workspace):
    source, target, train, test = languages(forms=True)
    given = {"train": train.pairs[:60], "words": 200}
    drafted(source, target, **given)
    given |= {"accepted": test.pairs[:9], "rejected": test.pairs[9:12]}
    usual, _ = drafted(source, target, **given)
    for file in (folder := workspace.root / "cache").iterdir():
        file.write_bytes(file.read_bytes()[:999])
    damaged = drafted(source, target, **given)
    shutil.rmtree(folder)
    folder.touch()
    for again, slow in (damaged, drafted(source, target, **given)):
        assert slow and (again.to_csv(), again.to_dict()) == (usual.to_csv(), usual.to_dict())


def test_nothing_that_was_kept_serves_other_inputs(tmp_path):
    source, target, train, test = languages(shape=True)
    documents = write_verses(tmp_path, train.pairs)
    given = {"source": source, "target": target, "train": train.pairs[:12], "documents": documents, "words": 50}
    assert [drafted(**given)[1] for _ in range(2)] == [True, False]
    changes = {"target": target.head(590), "train": train.pairs[2:12], "test": test.pairs[:20], "seed": 1}
    changes |= {"normalize": "unit", "tokenizer": "as-is", "rejected": train.pairs[:1], "encoding": "utf-8-sig"}
    for name, value in changes.items():
        assert drafted(**given | {name: value})[1], name
    documents[1].write_text("\n".join(verses(train.pairs)[1][::-1]), encoding="utf-8")
    assert drafted(**given)[0].found_seeds < 20


def test_a_tested_refit_scores_its_own_entries():
    source, target, train, test = languages(shape=True)
    target = replace(target, vectors=target.vectors + np.random.default_rng(0).normal(size=target.vectors.shape))
    given = {"train": train.pairs[:25], "test": test}
    first, _ = drafted(source, target, **given)
    later, _ = drafted(source, target, **given, accepted=train.pairs[25:120])
    assert first.p_at_1 + 0.05 < later.p_at_1 == np.mean([later.translate(a)[0][0] == b for a, b in test.pairs])
    plain = isocore.align(source, target, train=train.pairs[:120], test=test, method="vecmap", retrieval="csls")
    assert (later.baseline_p_at_1, later.refit_note) == (plain.p_at_1, None)


def test_the_whole_fit_is_renewed_in_steps():
    assert [weighed_answers(300, answers) for answers in (0, 99, 100, 200, 324, 325)] == [0, 0, 100, 200, 200, 325]
    assert [weighed_answers(4000, answers) for answers in (999, 1000)] == [0, 1000]
    source, target, train, _ = languages(shape=True)
    fits = [
        drafted(source, target, train=train.pairs[:30], accepted=train.pairs[30:end]) for end in (30, 129, 140, 150)
    ]
    assert [(own.unweighed_answers, slow) for own, slow in fits] == [(0, True), (99, False), (10, True), (20, False)]


def test_answers_alone_are_enough_to_start_from():
    source, target, train, test = languages(shape=True)
    draft = isocore.dictionary(source, target, accepted=train.pairs[:50], test=test)
    assert (draft.p_at_1 > 0.9, draft.unweighed_answers) == (True, 0)


def test_an_answer_with_a_capital_gives_no_word_the_candidates_of_another():
    source, target, train, test = languages(shape=True)
    seeds, twin = train.pairs[:60], train.pairs[0][0].title()
    source = Space.from_array(source.vectors[[0, 1, *range(600)]], [twin, "Paris", *source.words])
    first, quick = (isocore.dictionary(source, target, train=seeds, accepted=own) for own in (None, {"Paris": "x"}))
    assert set(first.entries.open_proposals) - set(quick.entries.open_proposals) <= {"Paris", train.pairs[0][0]}
    assert all(quick.translate(word)[0][0] == right for word, right in test.pairs)


def test_the_command_refits_quickly_from_its_own_file_round_after_round(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source, target, train, _ = languages(cognates=True)
    for space in (source, target):
        text.write(tmp_path / f"{space.name}.vec", space.words, space.vectors)
    write_lexicon(tmp_path / "list.tsv", train.pairs[:60] + train.pairs[:2])

    def run(seeds, *flags):
        command = f"dictionary left.vec right.vec --train {seeds} --out draft.csv --overwrite --json"
        cli([*command.split(), *flags], standalone_mode=False)
        return json.loads(capsys.readouterr().out)["unweighed_answers"]

    run("list.tsv")
    with monkeypatch.context() as patch:
        patch.delattr("isocore.drafting.drafter.hold_out")
        for answers in (1, 2):
            saved = (file := tmp_path / "draft.csv").read_bytes()
            file.write_bytes(saved.replace(b"proposed", b"accepted", 1))
            assert run("draft.csv") == answers
    assert run("draft.csv", "--whole") == 0
