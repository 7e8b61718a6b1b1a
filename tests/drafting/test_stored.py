import pytest

import isocore
from isocore import InputError, Lexicon
from isocore.drafting.answers import Answers, WordList
from isocore.drafting.stored import StoredDictionary
from tests.drafting.support import languages, write_verses
from tests.support import write_corpus


def test_damaged_answers_are_never_written_over(workspace):
    stored = StoredDictionary.add(workspace, "mine", ("demo/en", "demo/es"), Lexicon({"sun": "sol"}))
    stored.answer([("moon", "luna", "accepted")])
    (file := stored.item.folder / "answers.json").write_bytes(cut := file.read_bytes()[:-9])
    with pytest.raises(InputError, match="damaged"):
        stored.answer([("day", "día", "accepted")])
    assert file.read_bytes() == cut


def test_a_run_that_was_trained_for_a_dictionary_can_be_renamed(workspace, tmp_path):
    corpus = write_corpus(tmp_path / "corpus.txt", 500)
    stored = StoredDictionary.add(workspace, "mine", ("demo/en", "mine/final"), text=corpus)
    isocore.train(corpus, algorithm="ppmi-svd", dim=5, name="mine")
    for old, new in (("mine", "second"), ("second", "third")):
        workspace.rename(old, new, kind="run")
        assert stored.space_name("target") == f"{new}/final"


@pytest.mark.parametrize("reverse", [False, True])
def test_a_text_and_a_list_are_added_in_either_order_and_the_answers_stay(workspace, tmp_path, reverse):
    _, _, train, test = languages()
    (later := tmp_path / "later").mkdir()
    first, more = write_verses(tmp_path, train.pairs), write_verses(later, train.pairs[:200] + test.pairs)
    stored = StoredDictionary.add(workspace, "mine", (None, None), parallel=first, reverse=reverse)
    shown = [pair[::-1] if reverse else pair for pair in train.pairs + test.pairs]
    stored.answer([(*shown[0], "rejected")])
    stored.add_parallel(more[::-1])
    stored.add_list(WordList(Lexicon(train.pairs[5:50]), Answers.of(train.pairs[1:2], "accepted")))
    draft = isocore.dictionary(**stored.arguments())
    found = {entry[:2]: entry.status for entry in draft.entries}
    assert [found[shown[place]] for place in (0, 1, 5, 300, 500)] == [
        "rejected",
        "accepted",
        "seed",
        "proposed",
        "proposed",
    ]
    with pytest.raises(InputError, match="every passage of that text already"):
        stored.add_parallel(more)


def test_a_corrected_download_changes_the_entries_that_were_corrected(workspace, tmp_path):
    _, _, train, _ = languages()
    stored = StoredDictionary.add(
        workspace, "mine", (None, None), Lexicon(train.pairs[:2]), parallel=write_verses(tmp_path, train.pairs)
    )
    stored.answer([(*pair, "accepted") for pair in train.pairs[2:5]])
    stored.refit()
    frame = isocore.dictionary(**stored.arguments()).to_frame()
    frame.loc[[0, 2], "target"], frame.loc[3, "status"] = "corrected", "rejected"
    frame.to_csv(path := tmp_path / "back.csv", index=False)
    assert stored.add_list(WordList.read(path)) == 3
    own = isocore.dictionary(**stored.arguments()).entries.given
    corrected = {(train.pairs[row][0], "corrected") for row in (0, 2)}
    assert {entry[:2] for entry in own if entry.status != "rejected"} == {train.pairs[1], train.pairs[4], *corrected}
