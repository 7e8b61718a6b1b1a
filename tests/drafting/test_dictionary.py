import csv
import io
from dataclasses import replace
from itertools import pairwise

import numpy as np
import openpyxl
import pytest

import isocore
from benchmarks import testaments
from isocore import InputError, Lexicon, Space
from isocore.api.for_pages.dictionaries import DEMO, recorded_draft
from isocore.drafting.evidence import EVIDENCE
from isocore.drafting.ranker import prior
from isocore.drafting.stored import StoredDictionary
from isocore.io.lexicons.drafts import AS_DRAFTED, EVIDENCE_COLUMNS
from isocore.io.vectors import fasttext_bin
from tests.drafting.support import languages, write_verses
from tests.support import AWKWARD_WORDS, awkward_space, write_corpus


@pytest.fixture(scope="module")
def cognates():
    source, target, train, test = made = languages(cognates=True)
    return *made, isocore.dictionary(source, target, train=train, test=test)


@pytest.mark.parametrize(
    ("kind", "given", "least"),
    [("map", {"shape": True}, 0.95), ("spelling", {"cognates": True}, 0.95), ("forms", {"forms": True}, 0.5)],
)
def test_each_kind_of_evidence_translates_alone_and_gets_the_credit(kind, given, least):
    source, target, train, test = languages(**given)
    draft = isocore.dictionary(source, target, train=train, test=test)
    assert draft.usable
    assert draft.p_at_1 > least > 0.2 > draft.evaluation.without[kind].value
    firsts = draft.to_frame().query("status == 'proposed' and rank == 1 and probability > 0.5")
    assert firsts[list(draft.entries.kinds)].mean().idxmax() == kind


def test_parallel_text_needs_no_seeds_and_says_that_its_probabilities_are_borrowed(tmp_path):
    source, target, train, test = languages()
    documents = write_verses(tmp_path, train.pairs + test.pairs)
    draft = isocore.dictionary(source, target, documents=documents, test=test)
    assert draft.p_at_1 > 0.8 > 0.1 > draft.evaluation.without["parallel"].value
    assert (draft.usable, draft.calibrated, draft.seed_pairs) == (True, False, 0)
    assert "other languages" in draft.headline
    assert [own["name"] for own in draft.provenance["inputs"]][-2:] == ["left.txt", "right.txt"]
    assert {name for name in prior("text").weights if "links" in name}, "the prior was fitted without parallel text"
    with pytest.raises(InputError, match=r"Only 0% of the words in right\.txt are words of left.*comes first"):
        isocore.dictionary(source, target, documents=documents[::-1])


def test_spelling_supplies_seeds_and_otherwise_there_is_nothing_to_start_from():
    source, target, _, test = languages(cognates=True, shape=True)
    draft = isocore.dictionary(source, target)
    assert (draft.p_at_1, draft.to_dict()["baseline_p_at_1"]) == (None, None)
    assert [draft.translate(word)[0][0] for word, _ in test.pairs[:20]] == [own for _, own in test.pairs[:20]]
    with pytest.raises(InputError, match="there are no seeds, there are no documents"):
        isocore.dictionary(*languages()[:2])


def test_a_draft_from_spelling_is_usable_only_where_known_translations_bear_it_out():
    source, target, train, test = languages(cognates=True, shape=True)
    mostly_false_friends = [*test.pairs[:8], *((a, b) for (a, _), (_, b) in pairwise(test.pairs[8:21]))]
    for given in ({}, {"train": train.pairs[:6]}, {"test": mostly_false_friends}):
        draft = isocore.dictionary(source, target, **given)
        assert not draft.usable and "spelled alike, which may be chance" in draft.headline
    for given in ({"train": train.pairs[:30]}, {"test": test}):
        draft = isocore.dictionary(source, target, **given)
        assert draft.usable and draft.found_seeds


@pytest.mark.parametrize("synonyms", [False, True])
def test_noise_is_not_usable_even_where_seeds_give_the_answers_away(synonyms):
    source, target, train, test = languages(forms=synonyms)
    if synonyms:
        train, test = (Lexicon([(a, b.removesuffix("ыш")) for a, b in own.pairs]) for own in (train, test))
        target = target.take(np.flatnonzero([not word.endswith("ыш") for word in target.words]))
    for draft in (isocore.dictionary(source, target, train=train, test=own) for own in (test, None)):
        assert not draft.usable
        assert repr(draft).startswith("This draft is not usable")
        assert (draft.p_at_1 > 0.15) == synonyms


def test_probabilities_leave_room_for_words_that_have_no_translation():
    source, target, train, test = languages(shape=True)
    draft = isocore.dictionary(source, target.head(300), train=train, test=test)
    chances, hits = draft.evaluation.probabilities, draft.evaluation.hits
    assert draft.p_at_1 > 0.95
    assert chances.mean() == pytest.approx(hits.mean(), abs=0.08) == pytest.approx(0.5, abs=0.1)
    assert chances[hits].mean() > chances[~hits].mean() + 0.15
    table = draft.entries.proposals.shortlist.probabilities
    assert (np.diff(table, axis=1) <= 0).all() and table.sum(axis=1).max() <= 1.0001


def test_the_test_lexicon_changes_no_proposal(cognates):
    source, target, train, test, draft = cognates
    wrong = Lexicon(list(zip(dict(test.pairs), list(dict(test.pairs).values())[::-1], strict=True)))
    other = isocore.dictionary(source, target, train=train, test=wrong)
    assert other.to_csv() == draft.to_csv()
    assert other.p_at_1 == 0 and not other.usable


def test_the_scores_are_those_of_the_file_and_of_align(tmp_path):
    source, target, train, test = languages(shape=True)
    target = replace(target, vectors=target.vectors + 1.7 * np.random.default_rng(0).normal(size=target.vectors.shape))
    leaky = Lexicon(train.pairs + test.pairs[:7])
    draft = isocore.dictionary(source, target, train=leaky, test=test, out=tmp_path / "draft.csv")
    firsts = dict(draft.to_frame().query("rank == 1")[["source", "target"]].to_numpy())
    assert set(leaky.pairs) <= set(isocore.read_lexicon(tmp_path / "draft.csv").pairs)
    assert 0.2 < draft.p_at_1 == np.mean([firsts[word] == right for word, right in test.pairs]) < 0.9
    plain = isocore.align(source, target, train=leaky, test=test, method="vecmap", retrieval="csls")
    assert (draft.baseline_p_at_1, draft.value("shuffled_p_at_1")) == (plain.p_at_1, plain.shuffled_p_at_1)
    assert draft.p_at_1 >= plain.p_at_1 - 0.03
    assert any("is a test word: 7. A proposal that repeats one counts as wrong" in note for note in draft.notes)


@pytest.mark.parametrize("name", ["draft.csv", "draft.xlsx"])
def test_the_users_entries_come_back_as_typed(name, tmp_path):
    space = awkward_space()
    seeds = [(word, word) for word in space.words[:60]] + [("No Such", "'-a phrase"), ("=1+1", "NA")]
    draft = isocore.dictionary(space, space, train=seeds, out=tmp_path / name)
    assert draft.entries.columns == (
        "source",
        "target",
        "rank",
        "probability",
        "status",
        *list(EVIDENCE)[:4],
        "headword",
        *AS_DRAFTED,
    )
    assert tuple(EVIDENCE) == EVIDENCE_COLUMNS
    back = isocore.read_lexicon(tmp_path / name).pairs
    assert (list(back[:62]), len(back)) == (seeds, 62 + 60)
    if name.endswith("xlsx"):
        cells = [cell for row in openpyxl.load_workbook(io.BytesIO(draft.to_xlsx())).active for cell in row]
        assert {cell.data_type for cell in cells if cell.value in AWKWARD_WORDS} == {"s"}
    with pytest.raises(InputError, match="exists"):
        isocore.dictionary(space, space, train=seeds, out=tmp_path / name)


def test_an_edited_draft_is_fitted_again_on_its_answers_and_not_on_its_proposals(cognates, tmp_path):
    source, target, train, test, draft = cognates
    (yes, no), rows = test.pairs[:2], [list(row) for row in draft.entries.rows()]
    for row in rows:
        row[4] = {yes: "Accepted ", no: "rejected"}.get((row[0], row[1]), row[4])

    def saved():
        with (tmp_path / "edited.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=";").writerows([draft.entries.columns, *rows])
        return file.name

    again = isocore.dictionary(source, target, train=saved())
    assert again.seed_pairs == len(train) + 1
    before = isocore.dictionary(source, target, train=train).evaluation.ranking
    assert set(again.evaluation.ranking.source) == set(before.source)
    assert again.translate(yes[0]) == [(yes[1], 1.0)]
    assert no[1] not in dict(again.translate(no[0]))
    assert [row[:5] for row in again.entries.rows() if row[4] == "rejected"] == [(*no, 6, 0.0, "rejected")]
    assert no not in isocore.read_lexicon(saved()).pairs
    rows[3][4] = "ok"
    with pytest.raises(InputError, match='line 5: "ok" is no status'):
        isocore.read_lexicon(saved())


@pytest.mark.parametrize(
    "header", ["English,Basque,rank,probability,status", "source,target,rank,probability,egoera", ""]
)
def test_a_draft_with_a_changed_header_does_not_give_its_rejected_pairs_as_entries(tmp_path, header):
    rows = ["one,bat,1,1.0,seed", "three,hiru,1,0.6,Accepted", "three,lau,2,0.1,rejected"]
    (path := tmp_path / "edited.csv").write_text("\n".join([header, *rows]))
    with pytest.raises(InputError, match="column 5 marks pairs as proposed or rejected"):
        isocore.read_lexicon(path)
    assert ("three", "lau") in isocore.read_lexicon(path, columns=(1, 2)).pairs
    path.write_text("\n".join([header, *rows[:2]]))
    assert isocore.read_lexicon(path).pairs[-2:] == (("one", "bat"), ("three", "hiru"))


def test_a_status_among_the_words_of_a_lexicon_is_a_word(tmp_path):
    (path := tmp_path / "numbered.csv").write_text("1,uno,one\n2,rechazado,rejected\n3,dos,two\n")
    assert ("rechazado", "rejected") in isocore.read_lexicon(path).pairs


def test_questions_are_open_words_from_different_neighbourhoods():
    source, target, train, _ = languages(forms=True)
    questions = isocore.dictionary(source, target, train=train.pairs[:30]).questions
    assert len({word.removesuffix("ing") for word in questions}) == len(questions) == 20
    assert not set(questions) & set(dict(train.pairs[:30]))


def test_a_listed_word_that_the_space_lacks_gets_its_vector_from_the_runs_model(tmp_path, workspace):
    import fasttext

    settings = {"buckets": 500, "epochs": 1, "dim": 8}
    run = isocore.train(write_corpus(tmp_path / "corpus.txt", 1500), name="run", settings=settings)
    vector = fasttext.load_model(run.model).get_word_vector("w12x")
    (ours,) = fasttext_bin.vectors_of(workspace.folder("runs").items()["run"].folder / "model.bin", ["w12x"])
    assert ours / np.linalg.norm(ours) == pytest.approx(vector / np.linalg.norm(vector), abs=1e-5)
    seeds = [(word, word + "x" * (row % 2)) for row, word in enumerate(run.space.words[:60])]
    notes = isocore.dictionary(Space(run.space.words, run.space.vectors), "run/final", train=seeds).notes
    assert [note for note in notes if "got their vector" in note] == [
        "Listed words that got their vector from the parts of words in run/final: 30."
    ]


def test_a_list_that_covers_every_word_leaves_nothing_to_propose(cognates):
    source, target, train, test, _ = cognates
    draft = isocore.dictionary(source, target, train=train.pairs + test.pairs)
    assert (set(draft.to_frame().status), draft.questions) == ({"seed"}, ())
    assert "nothing to propose" in repr(draft)


def test_the_demos_draft_comes_out_as_recorded(workspace):
    arguments = StoredDictionary(workspace, workspace.dictionary_items()[DEMO]).arguments()
    again, recorded = isocore.dictionary(**arguments | {"words": 1500}), recorded_draft()
    assert again.p_at_1 == pytest.approx(recorded.p_at_1, abs=0.01)
    assert again.p_at_1 > 10 * again.baseline_p_at_1
    same = [
        again.translate(word)[0][0] == recorded.translate(word)[0][0] for word in again.entries.proposals.words[:100]
    ]
    assert np.mean(same) > 0.9


def test_basque_is_drafted_from_real_parallel_text(data, real_space):
    train, test = (data / "lexicons" / "en-eu" / f"en-eu.{name}.eu.trans" for name in ("train.5000", "test.2000"))
    documents = [data / "documents" / f"office-help.{code}.jsonl.xz" for code in ("en", "eu")]
    spaces = real_space("vectors/en").head(5000), real_space("small/office-help.eu")
    draft = isocore.dictionary(*spaces, train=train, test=test, documents=documents, words=100)
    assert draft.p_at_1 > 0.35 > 0.1 > draft.baseline_p_at_1
    assert draft.p_at_1_without_copies > 0.3


def test_the_texts_alone_are_enough_in_either_direction(tmp_path):
    _, _, train, test = languages()
    documents = write_verses(tmp_path, train.pairs + test.pairs)
    forward = isocore.dictionary(documents=documents, test=test)
    backward = isocore.dictionary(documents=documents, test=test, reverse=True)
    assert (forward.source, forward.target) == (backward.target, backward.source) == ("left", "right")
    assert min(forward.p_at_1, backward.p_at_1) > 0.95 > 0.01 > forward.chance.value
    assert (forward.baseline_p_at_1, backward.translate(test.pairs[0][1])[0][0]) == (None, test.pairs[0][0])
    with pytest.raises(InputError, match="`documents`, or a source and a target"):
        isocore.dictionary(languages()[0])


def test_the_gain_from_parallel_text_is_that_of_a_fit_without_it(tmp_path):
    source, target, train, test = languages(shape=True)
    target = replace(target, vectors=target.vectors + np.random.default_rng(0).normal(size=target.vectors.shape))
    given = {"train": train.pairs[:15], "test": test}
    draft = isocore.dictionary(source, target, documents=write_verses(tmp_path, train.pairs + test.pairs), **given)
    without = isocore.dictionary(source, target, **given)
    assert draft.p_at_1 > 0.9 > 0.5 > draft.evaluation.without["parallel"].value == without.p_at_1


def test_listed_phrases_do_not_count_as_words_without_a_translation(tmp_path):
    source, target, train, test = languages(shape=True)
    phrases = tuple((word, f"{other} and {other}") for word, other in train.pairs[100:])
    plain, phrased = (isocore.dictionary(source, target, train=train.pairs[:100] + more) for more in ((), phrases))
    chances = [np.mean([draft.translate(word)[0][1] for word, _ in test.pairs]) for draft in (plain, phrased)]
    assert chances[0] == pytest.approx(chances[1], abs=0.05) and chances[0] > 0.8
    assert any("left out of the scores and the precisions: 300" in note for note in phrased.notes)


def test_vectors_reach_beyond_the_text_only_where_something_speaks_for_an_entry():
    draft = isocore.dictionary("demo/en", documents="demo/bible")
    assert [draft.translate(word)[0][0] for word in ("water", "pharisees")] == ["agua", "fariseos"]
    for word in ("website", "software", "dollars"):
        with pytest.raises(InputError, match="The text lacks it"):
            draft.translate(word)
    assert not {draft.entries.headwords.kind(word) for word in draft.questions} - {""}
    assert all(draft.entries.headword(word) == word for word in draft.questions)


@pytest.mark.parametrize(("code", "least"), [("hun", 0.63), ("luo", 0.398)])
def test_a_language_that_shaped_no_setting_is_drafted_as_well_as_by_eflomal(data, tmp_path, code, least):
    draft, asked = (
        isocore.dictionary(documents=testaments.written(data, code, tmp_path)),
        testaments.questions(data, code),
    )
    firsts = [(entry, asked[entry.source]) for entry in draft.entries.surest if entry.source in asked]
    hits, chances = np.array([(testaments.is_right(e.target, right), e.probability) for e, right in firsts]).T
    assert hits.sum() / len(asked) > least
    assert chances[chances >= 0.6].mean() < hits[chances >= 0.6].mean() + 0.1
