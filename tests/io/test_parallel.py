import json

import pytest

from isocore import InputError
from isocore.drafting.bitext import Bitext
from isocore.drafting.examples import find_examples
from isocore.io.parallel import read_parallel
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


def test_lines_that_are_out_of_step_are_noticed(written):
    source, target, train, _ = languages()
    left, right = (
        [" ".join(line.split()[: 1 + row % 6]) for row, line in enumerate(own)] for own in verses(train.pairs, 200)
    )
    assert not Bitext.read(written("\n".join(left), "\n".join(right)), (source, target), "utf-8", "words").notes
    shifted = written("\n".join(left), "\n".join(sorted(right)))
    assert "may not be aligned" in Bitext.read(shifted, (source, target), "utf-8", "words").notes[0]


def test_an_example_has_both_words_or_else_the_candidate_as_a_whole_word(written):
    paths = written("A dog.\nThe Sun rose.\nA sunny day", "El sol y un perro.\nSalió el Sol.\nUn día solar")
    found = find_examples("sun", ("sol", "día", "sola"), paths, paths[1], "utf-8")
    assert found == {"sol": ("The Sun rose.", "Salió el Sol."), "día": ("Un día solar",)}


def test_a_line_that_one_document_lacks_is_skipped(written):
    lines = ["a" * 90, "b" * 5, "c" * 200, "d" * 40, "e" * 120]
    found = passages(written({"x": "\n".join(lines)}, {"x": "\n".join(lines[:1] + lines[2:]).upper()}))
    assert found == [(line, line.upper()) for line in lines[:1] + lines[2:]]
