import json
import re

import numpy as np
import pytest

import isocore
from isocore import InputError
from isocore.cli.main import main
from isocore.drafting.examples import lines_by_word, marked
from isocore.io.parallel import read_parallel
from isocore.word_alignment.bitext import Bitext
from tests.drafting.support import languages, verses


@pytest.fixture
def written(tmp_path):
    def write(*contents):
        paths = tmp_path / "a", tmp_path / "b"
        for path, own in zip(paths, contents, strict=True):
            lines = (json.dumps({"id": name, "text": own[name]}) + "\n" for name in own)
            path.write_bytes((own if isinstance(own, str) else "".join(lines)).encode())
        return paths

    return write


def passages(paths, notes=None):
    return list(filter(all, read_parallel(paths, "utf-8", [] if notes is None else notes)))


def test_a_blank_line_keeps_its_place_and_a_range_joins_the_verse_before(written):
    paths = written("\ufeffone\r\ntwo\r\nthree\r\nfour\r\n\r\n\r\n", "uno\n\ntres y cuatro\n<range>")
    assert passages(paths) == [("one", "uno"), ("three four", "tres y cuatro")]


def test_files_of_unequal_length_are_refused(written):
    with pytest.raises(InputError, match="a has 3 lines and b has 2"):
        passages(written("one\ntwo\nthree\n", "uno\ndos\n"))


def test_documents_pair_up_by_id_in_any_order_and_by_line_where_they_can(written):
    notes, left = [], {1: "one\ntwo", "x": "alone", "3": "three\nfour"}
    found = passages(written(left, {3: "tres y cuatro", "1": "uno\ndos"}), notes)
    assert found == [("one", "uno"), ("two", "dos"), ("three\nfour", "tres y cuatro")]
    assert notes == ["2 documents have matching ids. Left out, with no partner: 1 of a."]


def test_ids_that_do_not_match_are_shown(written):
    with pytest.raises(InputError, match=r'ids do not match: a starts with "Gen\.1", and b starts with "GEN 1"'):
        passages(written({"Gen.1": "one"}, {"GEN 1": "uno"}))


def translated(count):
    """Return lines of varied length, and translations about as long. Each starts with its number."""
    random = np.random.default_rng(0)
    lengths = random.lognormal(4, 0.6, count)
    sides = lengths, lengths * random.lognormal(0.1, 0.12, count)
    return [[f"{row} " + "x" * int(length + 1) for row, length in enumerate(side)] for side in sides]


def share_kept(found, count):
    assert all(source.split()[0] == target.split()[0] for source, target in found)
    return len(found) / count


@pytest.mark.parametrize("evened", [False, True])
@pytest.mark.parametrize(("count", "line", "size"), [(120, 60, 1), (2000, 3, 1), (2000, 700, 1), (2000, 700, 400)])
def test_missing_lines_are_found_and_named(written, count, line, size, evened):
    (left, right), notes = translated(count), []
    del right[line - 1 : line - 1 + size]
    found = passages(written("\n".join(left), "\n".join(right) + "\n" * (1 + size * evened)), notes)
    assert share_kept(found, count - size) > 0.95
    first, *last = re.search(r"lines? ([\d,]+)(?: to ([\d,]+))? of a", notes[0]).groups()
    assert line - 6 < int(first) <= line <= int((last[0] or first).replace(",", "")) < line + size + 6
    assert f"where a has {size} line" in notes[0]


def test_slips_that_cancel_out_are_found_in_files_columns_and_long_documents(written, tmp_path):
    left, right = translated(3000)
    del right[2500], left[1500:1520], right[900:920], left[300]
    (table := tmp_path / "a.tsv").write_text("\n".join(map("\t".join, zip(left, right, strict=True))), encoding="utf-8")
    for form in ("\n".join, lambda lines: {"book": "\n".join(lines)}, None):
        notes = []
        assert share_kept(passages(written(form(left), form(right)) if form else (table,), notes), 2958) > 0.99
        assert notes[0].count("more") == 4


def test_sound_texts_are_left_alone_though_a_chapter_is_numbered_differently(written):
    (left, right), notes = translated(3000), []
    right.insert(1030, right.pop(1000))
    assert passages(written("\n".join(left), "\n".join(right)), notes) == list(zip(left, right, strict=True))
    assert not notes


def test_what_cannot_be_put_in_step_is_refused_by_its_line(written):
    left, right = translated(900)
    with pytest.raises(InputError, match=r"out of step at lines (49\d|50\d) to 900 of a.*not clear"):
        passages(written("\n".join(left), "\n".join(right[:500] + right[:499:-1])))
    with pytest.raises(InputError, match="a has 500 lines and b has 499"):
        passages(written("all as long\n" * 500, "todas iguales\n" * 499))


def test_a_line_ends_at_lf_and_may_be_long(written):
    long = "word " * 300_000 + "end"
    assert passages(written(f"one\rtwo\r\n{long}\n", "uno dos\rfin\r")) == [("one two", "uno dos"), (long, "fin")]


def test_documents_whose_ids_are_mixed_up_are_noticed(written):
    source, target, train, _ = languages()
    left, right = (
        [" ".join(line.split()[: 1 + row % 6]) for row, line in enumerate(side)] for side in verses(train.pairs, 200)
    )
    sound = written(dict(enumerate(left)), dict(enumerate(right)))
    assert not Bitext.read(sound, (source, target), "utf-8", "words").notes
    shifted = written(dict(enumerate(left)), dict(enumerate(sorted(right))))
    assert "may not be aligned" in Bitext.read(shifted, (source, target), "utf-8", "words").notes[0]


def test_an_example_has_the_word_as_a_whole_word(written):
    paths = written("A dog.\nThe Sun rose.\nA sunny day", "El sol y un perro.\nSalió el Sol.\nUn día solar")
    found = lines_by_word(paths[1], "utf-8")
    assert (found["día"], "sola" in found) == ("Un día solar", False)
    assert marked("sol", "Un día solar. Salió el Sol.") == ("Un día solar. Salió el ", "Sol", ".")


def test_a_line_that_one_document_lacks_is_skipped(written):
    lines = ["a" * 90, "b" * 5, "c" * 200, "d" * 40, "e" * 120]
    notes = []
    found = passages(written({"x": "\n".join(lines)}, {"x": "\n".join(lines[:1] + lines[2:]).upper()}), notes)
    assert notes == ['"x" in a has 5 lines and "x" in b has 4. From line 2 on they were paired by their lengths.']
    assert found == [(line, line.upper()) for line in lines[:1] + lines[2:]]


@pytest.mark.parametrize(
    "flags", ["a b --documents x y", "--documents x y a b", "a --documents=x y b", "--documents x a.vec b"]
)
def test_the_command_takes_one_document_or_two_anywhere(flags, monkeypatch):
    calls = []
    monkeypatch.setattr("isocore.cli.console.run", lambda _, given, out: calls.append(given))
    monkeypatch.setattr("sys.argv", ["isocore", "dictionary", *flags.split()])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert [calls[0][name] for name in ("source", "target", "documents")] == [
        "a.vec" if "vec" in flags else "a",
        "b",
        ["x", "y"] if "y" in flags else ["x"],
    ]


@pytest.mark.parametrize(
    ("content", "is_text"),
    [("the 1 2 3 4 5 6 7 8\n", False), ("The well is dry.\n", True), ("tx\t0.5\t2.0\t1.5\tNika\n", True)],
)
def test_a_txt_file_after_one_document_is_a_space_if_it_holds_vectors(content, is_text, tmp_path, monkeypatch):
    calls = []
    (path := tmp_path / "a.txt").write_text(content, encoding="utf-8")
    monkeypatch.setattr("isocore.cli.console.run", lambda _, given, out: calls.append(given))
    monkeypatch.setattr("sys.argv", ["isocore", "dictionary", "--documents", "x", str(path), "b"])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert calls[0]["documents"] == ["x"] + [str(path)] * is_text


def test_the_lengths_of_a_word_list_are_no_evidence(written, data):
    listed = isocore.read_lexicon(next((data / "lexicons").rglob("en-ja.train.5000.wiki.trans"))).pairs
    sentences = list(zip(*translated(400), strict=True))
    for pairs in (list(listed), [*sentences, *listed, *sentences]):
        (left, right), notes = zip(*pairs, strict=True), []
        assert (passages(written("\n".join(left), "\n".join(right)), notes), notes) == (pairs, [])
    left, right = zip(*listed, strict=True)
    with pytest.raises(InputError, match="out of step"):
        passages(written("\n".join(left), "\n".join(right[:900] + right[901:]) + "\n\n"))


def test_phrases_whose_lengths_do_not_agree_are_paired_as_they_stand(written, tmp_path):
    sizes, notes = np.random.default_rng(0).integers([4, 8], [20, 40], (900, 2)), []
    pairs = [("x" * left + ".", "y" * right + ".") for left, right in sizes]
    assert passages(written(*map("\n".join, zip(*pairs, strict=True))), notes) == pairs
    (table := tmp_path / "a.tsv").write_text("\n".join(map("\t".join, [*pairs, ("to do", "")])), encoding="utf-8")
    assert (passages((table,), notes), notes) == (pairs, [])
