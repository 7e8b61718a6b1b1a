import csv
from dataclasses import replace

import openpyxl
import pytest

import isocore
from isocore import InputError, Space
from isocore.drafting.answers import Answers, WordList
from tests.drafting.support import languages
from tests.support import write_lexicon


@pytest.fixture(scope="module")
def made():
    return languages(shape=True)


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def save(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list({column: 0 for row in rows for column in row}))
        writer.writeheader()
        writer.writerows(rows)
    return path


def statuses(draft):
    return {(entry.source, entry.target): entry.status for entry in draft.entries}


def test_an_answer_is_about_the_very_spelling(made):
    source, target, train, test = made
    word, right = test.pairs[0]
    twins = Space.from_array(target.vectors[[*range(600), target.find(right)]], [*target.words, right.title()])
    for rejected, kept in ((right, right.title()), (right.title(), right)):
        draft = isocore.dictionary(source, twins, train=train, rejected=[(word, rejected)])
        assert draft.translate(word)[0][0] == kept and rejected not in dict(draft.translate(word))

    twins = Space.from_array(source.vectors[[*range(600), source.find(word)]], [*source.words, word.title()])
    draft = isocore.dictionary(twins, target, train=train, rejected=[(word, right)], accepted=[(word, "mine")])
    assert (draft.translate(word), draft.translate(word.title())[0][0]) == ([("mine", 1.0)], right)


@pytest.mark.parametrize("role", ["train", "accepted", "rejected"])
def test_a_files_rows_keep_their_statuses_whatever_it_is_given_as(made, tmp_path, role):
    source, target, train, test = made
    wanted = dict(zip(test.pairs, ["accepted", "rejected", "proposed", "seed"], strict=False))
    path = save(tmp_path / "answers.csv", [{"source": a, "target": b, "status": s} for (a, b), s in wanted.items()])
    given = {"accepted": train.pairs[:60]} if role == "train" else {"train": train}
    assert wanted.items() <= statuses(isocore.dictionary(source, target, **given, **{role: path})).items()


def test_a_reversed_draft_turns_its_answers_with_its_seeds(made, tmp_path):
    source, target, train, test = made
    answers = {"accepted": test.pairs[:1], "rejected": test.pairs[1:2]}
    isocore.dictionary(source, target, train=train, **answers, out=tmp_path / "draft.csv")
    turned = statuses(isocore.dictionary(target, source, train=tmp_path / "draft.csv"))
    assert [turned[pair[::-1]] for pair in (train.pairs[0], *test.pairs[:3])] == [
        "seed",
        "accepted",
        "rejected",
        "proposed",
    ]


def test_a_draft_that_is_written_over_itself_keeps_all_that_was_typed(made, tmp_path):
    source, target, train, _ = made
    isocore.dictionary(source, target, train=train, out=(mine := tmp_path / "mine.csv"))
    rows = rows_of(mine)
    rows[0] |= {"My notes": "=said by elders", "headword": "my headword"}
    rows[400]["target"], rows[409]["My notes"] = "corrected", "doubtful"
    rows.append({"source": rows[405]["source"], "target": "my idea", "status": "proposed"})
    rows.append({"source": "no status", "target": "added"})
    rows[411]["headword"] = "another"
    save(mine, rows)
    for _ in range(2):
        draft = isocore.dictionary(source, target, train=mine, test=train.pairs[:105], out=mine, overwrite=True)
        after = {(row["source"], row["target"]): row for row in rows_of(mine)}
        assert {pair for pair, row in after.items() if row["status"] == "seed"} == set(train.pairs)
        assert (after[train.pairs[0]]["My notes"], after[train.pairs[0]]["headword"]) == (
            "'=said by elders",
            "my headword",
        )
        assert after[rows[400]["source"], "corrected"]["status"] == "accepted"
        assert after[rows[409]["source"], rows[409]["target"]]["My notes"] == "doubtful"
        assert after[rows[405]["source"], "my idea"]["status"] == "proposed"
        assert (after["no status", "added"]["status"], draft.entries.headword(rows[411]["source"])) == (
            "accepted",
            "another",
        )
        assert draft.seed_pairs == len(train) - 105 + 1


def test_an_input_of_which_the_draft_would_drop_something_is_not_written_over(made, tmp_path):
    source, target, train, _ = made
    isocore.dictionary(source, target, train=train, out=(book := tmp_path / "draft.xlsx"))
    (workbook := openpyxl.load_workbook(book)).create_sheet("Remarks").append(["Ask about tone"])
    workbook.save(book)
    for path in (book, write_lexicon(tmp_path / "list.csv", train.pairs)):
        before = path.read_bytes()
        with pytest.raises(InputError, match="would not keep all that it holds"):
            isocore.dictionary(source, target, train=path, out=path, overwrite=True)
        assert path.read_bytes() == before


def test_a_correction_is_recognised_however_the_headers_are_retyped(tmp_path):
    (path := tmp_path / "draft.csv").write_text("target,source,rank,status,drafted_target\nsun,sol,1,proposed,sol\n")
    assert not WordList.read(path).answers
    path.write_text("Source,Target,Rank,Status,Drafted Target\nsun,sol,1,proposed,sal\n")
    assert WordList.read(path).answers.pairs("accepted") == (("sun", "sol"),)


def test_answers_that_are_taken_back_after_a_fit_leave_the_entries_as_they_were(made):
    source, target, train, test = made
    first = isocore.dictionary(source, target, train=train)
    fitted = isocore.dictionary(
        source, target, train=train, accepted=test.pairs[:1], rejected=[test.pairs[1], train.pairs[0]]
    )
    undone = statuses(replace(fitted, entries=replace(fitted.entries, answers=Answers())))
    assert [undone[pair] for pair in (*test.pairs[:2], train.pairs[0])] == ["proposed", "proposed", "seed"]
    assert len(undone) == len(statuses(first))
