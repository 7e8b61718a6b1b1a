import json

import pytest

import isocore
from isocore import InputError
from isocore.api.library import describe_library
from isocore.cli.main import cli
from tests.support import write_corpus

QUICK = {"algorithm": "ppmi-svd", "dim": 4, "min_count": 1}
RUSSIAN = "Жили были дед и баба.\nИ была у них курочка Ряба.\n"
ENGLISH = "There lived a man and a woman’s son.\nAnd they had a speckled hen.\n"


@pytest.fixture
def tale(tmp_path):
    (tmp_path / "tale.en.txt").write_text(ENGLISH, "utf-8")
    (tmp_path / "tale.ru.txt").write_text(RUSSIAN, "cp1251")
    return tmp_path / "tale.en.txt", tmp_path / "tale.ru.txt"


def test_a_corpus_is_added_once_and_taken_by_name_when_its_file_is_gone(tmp_path, workspace):
    path = write_corpus(tmp_path / "words.txt", sentences=300)
    from_file = isocore.train(path, **QUICK)
    assert isocore.add_text(path).sides[0].tokens == 3000
    path.unlink()
    workspace.rename("words", "mine")
    workspace.delete("mine")
    with pytest.raises(InputError, match="no text of that name"):
        isocore.train("mine", **QUICK)
    workspace.restore("mine")
    by_name = isocore.train("mine", encoding="utf-16", **QUICK)
    assert (by_name.space.words, by_name.settings["corpus"]) == (from_file.space.words, "mine")
    assert describe_library(workspace) == [{"name": "mine", "kind": "text", "holds": "3,000 tokens", "state": "whole"}]

    halves = {role: {"corpus": "mine", "half": half} for role, half in (("source", "a"), ("target", "b"))}
    spec = {"format": 1, "study": "same-language", "sizes": [1000], "seeds": [0], **halves}
    training = {"algorithm": "ppmi-svd", "settings": {"dim": 4, "min_count": 1}}
    assert len(isocore.study(spec | {"training": training}, out=tmp_path / "study", workers=1).table)


def test_each_side_of_a_parallel_text_is_a_corpus(tale, workspace):
    added = isocore.add_text(*tale, name="tale", encoding=["utf-8", "cp1251"])
    assert (added.pairs, [(side.name, side.tokens) for side in added.sides]) == (2, [("tale/en", 14), ("tale/ru", 11)])
    assert "курочка" in isocore.train("tale/ru", **QUICK).space.words
    with pytest.raises(InputError, match="one of its sides: tale/en or tale/ru"):
        isocore.train("tale", **QUICK)


def test_a_wrong_encoding_is_corrected_in_place(tale, workspace):
    with pytest.raises(InputError, match="not UTF-8"):
        isocore.add_text(*tale, name="tale")
    assert not describe_library(workspace)
    assert "жили" not in isocore.add_text(*tale, name="tale", encoding=["utf-8", "latin-1"]).sides[1].passages[0][1]
    for path in tale:
        path.unlink()
    with pytest.raises(InputError, match="not UTF-8"):
        isocore.set_encoding("tale", "utf-8")
    corrected = isocore.set_encoding("tale", ["utf-8", "cp1251"])
    assert [side.passages[0][1][-1] for side in corrected.sides] == ["son", "баба"]
    assert [(entry["name"], entry["state"]) for entry in describe_library(workspace)] == [("tale", "whole")]


def test_a_folder_in_another_encoding_keeps_its_files_apart(tmp_path, workspace):
    for name in ("a/one.txt", "b/one.txt"):
        (path := tmp_path / "tales" / name).parent.mkdir(parents=True)
        path.write_text(RUSSIAN, "cp1251")
    assert isocore.add_text(tmp_path / "tales", encoding="cp1251").sides[0].tokens == 22


def test_what_is_no_text_is_not_kept_and_a_damaged_one_is_said(tmp_path, workspace):
    (path := tmp_path / "dots.txt").write_text("... !!!")
    for given, cause in ((path, "no words"), (tmp_path / "absent.txt", "no such file")):
        with pytest.raises(InputError, match=cause):
            isocore.add_text(given)
    path.write_text("Some words")
    isocore.add_text(path)
    workspace.corpus("dots").path.unlink()
    assert describe_library(workspace)[0]["state"] == "damaged"


def test_the_commands(tale, workspace, capsys):
    def run(*words):
        cli(["library", *map(str, words), "--json"], standalone_mode=False)
        return json.loads(capsys.readouterr().out)

    assert run("add", tale[1], "--name", "hen", "--encoding", "latin-1")["encodings"] == ["latin-1"]
    assert run("set-encoding", "hen", "cp1251")["sides"][0]["passages"][0][1][0] == "жили"
    assert run("preview", "hen", "--tokenizer", "as-is")["sides"][0]["passages"][0][1][-1] == "баба."


def test_the_demos_texts_have_the_size_that_they_state(workspace):
    for name in workspace.corpus_names():
        corpus = workspace.corpus(name)
        assert isocore.workspace.texts.count_tokens(corpus.path) == corpus.tokens


@pytest.mark.parametrize(
    ("file", "sides"), [("pairs.tatoeba.tsv", ["column-2", "column-4"]), ("pairs.fastalign.txt", None)]
)
def test_a_file_of_pairs_is_a_parallel_text_that_a_draft_takes_by_name(data, workspace, file, sides):
    folder = data.parent / "field-inputs"
    added = isocore.add_text(folder / file, name="pairs")
    assert [side.name for side in added.sides] == [f"pairs/{side}" for side in sides or ("column-1", "column-2")]
    assert isocore.dictionary(folder / "en.vec", folder / "xx.vec", documents="pairs", encoding="latin-1").usable
    assert isocore.dictionary(folder / "xx.vec", folder / "en.vec", documents="pairs").usable


def test_two_books_in_usfm_are_stored_in_step_and_without_their_markup(data, workspace):
    folder = data.parent / "field-inputs"
    assert isocore.add_text(folder / "book.en.usfm", folder / "book.xx.usfm", name="book").pairs == 120
    assert not {"v", "w", "strong"} & set(isocore.train("book/en", **QUICK).space.words)
    assert isocore.dictionary(folder / "en.vec", folder / "xx.vec", documents=["book/en", "book/xx"]).usable


def test_a_study_refuses_a_sample_larger_than_its_text_before_it_starts(tmp_path, workspace):
    isocore.add_text(write_corpus(tmp_path / "words.txt", sentences=300))
    halves = {role: {"corpus": "words", "half": half} for role, half in (("source", "a"), ("target", "b"))}
    with pytest.raises(InputError, match="Half of words has about 1,500 tokens, too few for a sample of 2,000"):
        isocore.study({"format": 1, "study": "same-language", "sizes": [2000], **halves}, dry_run=True)


def test_letters_that_became_control_characters_are_said(tmp_path, workspace):
    (path := tmp_path / "czech.txt").write_text("Ježíšův rodokmen", "cp1250")
    assert "encoding is wrong" in isocore.add_text(path, encoding="latin-1").sides[0].notes[0]
    assert not isocore.set_encoding("czech", "cp1250").sides[0].notes
