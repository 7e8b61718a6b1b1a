import importlib.util

import numpy as np
import pytest

import isocore
from isocore import Space
from isocore.text import sampling
from isocore.text.orthography import Orthography
from isocore.text.tokens import row_finder, tokenizer
from tests.support import unavailable


@pytest.mark.parametrize(
    "sentence",
    [
        "ঈশ্বর মানুষের সৃষ্টি করলেন",
        "தேவன் மனிதனை உருவாக்கின நாளிலே",
        "اللُّغَةُ العَرَبِيَّةُ جميلة",
        "یہ کتاب\u200cخانہ بہت اچھا ہے",
        "ch'aska hayk'aq t'antata mikhun",
        "el col·legi",
        'צ׳יפס ג׳ורג׳ צה״ל צה"ל',
        "sinh_viên đại_học",
    ],
    ids=["Bengali", "Tamil", "Arabic", "Urdu", "Quechua", "Catalan", "Hebrew", "Vietnamese"],
)
def test_words_stay_whole(sentence):
    assert list(tokenizer("words")(f"({sentence})!")) == [sentence.split()]


def test_case_accents_apostrophes_and_sentence_ends():
    text = "El NIN\u0303O dijo: ‘ch’aska’. ¿Sí? আমি। 3.5"
    assert list(tokenizer("words")(text)) == [["el", "niño", "dijo", "ch'aska"], ["sí"], ["আমি"], ["3", "5"]]


def test_a_turkish_capital_and_emphasis_make_no_new_word():
    assert list(tokenizer("words")('İnsan insan _insan_ "insan"')) == [["insan"] * 4]


def split(text, letters=None):
    """Split the last line of a text as the whole of it shows."""
    orthography = Orthography.given(letters) if letters else Orthography.shown_by(text)
    return [word for sentence in tokenizer("words", orthography)(text.splitlines()[-1]) for word in sentence]


@pytest.mark.parametrize(
    ("usual", "line", "words"),
    [
        ("May pag-asa ang mag-aral.", "Pag-asa - ka' -tika-tika- 3-4 a--b", "pag-asa ka tika-tika 3 4 a b"),
        ("A well-known well is known, and known well.", "A well-known well", "a well known well"),
        ("Owi:ra ka:nis tsi: ne.", "Wa: Ka:nis tsi: ne 3:16 tsi:.", "wa ka:nis tsi: ne 3 16 tsi:"),
        ("Nika ka' puma.", "Puma: 'Nika ka’ tu.' Ka ‘ila’ tu'.", "puma nika ka' tu ka ila tu'"),
        ("Nika 'ila puma ka tu ne ka'.", "Puma: 'Nika ka' 'ila.' 'Ila ka", "puma nika ka' 'ila 'ila ka"),
        ("He said, 'Go to the boy,' and 'went' on.", "'The boys' dog 'went' on.'", "the boys dog went on"),
        ("Paukah+a 'aix+ m+k+ ne.", "M+k+, 'aix+ + +ka y+'ane (per+).", "m+k+ 'aix+ +ka y+'ane per+"),
        ("Ta muk´ yu´un.", "Ja´ yu´un k´inal", "ja' yu'un k'inal"),
        ("Ke ka!xa ne.", "!Xa ka!xa ne! Ke", "!xa ka!xa ne ke"),
        ("O`zbek tili", "o`zbek tog`", "o`zbek tog`"),
        ("O‘zbek tili", "o‘zbek ‘tili’", "o'zbek tili"),
    ],
)
def test_a_mark_is_a_letter_where_the_text_shows_it_to_be(usual, line, words):
    assert split(f"{usual}\n" * 20 + line) == words.split()


def test_the_setting_overrides_what_the_text_shows():
    text = "May pag-asa ka' ne.\n" * 20 + "pag-asa ka' a=b"
    assert split(text, "none") == ["pag", "asa", "ka", "a", "b"]
    assert split(text, "=’") == ["pag", "asa", "ka'", "a=b"]
    assert split("p̱o/ mo en’thi/.", "/") == ["p̱o/", "mo", "en'thi/"]


def test_the_example_of_a_kept_mark_is_a_whole_word():
    assert Orthography.shown_by("Ne m+k+ ta. " * 9).examples == {"+": "m+k+"}


def test_a_space_whose_words_were_cut_at_an_acute_accent_still_matches():
    for words in (["yu'un"], ["yu", "un"]):
        assert row_finder(Space.from_array(np.eye(len(words)), words), "words")("Yu´un,") == list(range(len(words)))


def test_a_passage_finds_its_words_however_the_space_was_split():
    passage = "“Pag-asa,” ka’ 'ila ka:nis!"
    for words in (["pag-asa", "ka'", "'ila", "ka:nis"], ["pag", "asa", "ka", "ila", "nis"]):
        space = Space.from_array(np.eye(len(words)), words)
        found = [words[row] for row in row_finder(space, "words")(passage)]
        assert found == (words if "ka'" in words else ["pag", "asa", "ka", "ila", "ka", "nis"])


@pytest.mark.parametrize(
    ("file", "kept", "cut", "said"),
    [
        ("edge-glottal.txt", "ka' ka tu' tu 'ila ila", "", "an apostrophe at a word's end, as in ka'"),
        ("colon-length.txt", "ka:nis owi:ra tsi: tsi", "nis ra", '":", as in ka:nis'),
        ("hyphen.txt", "pag-asa tika-tika", "pag tika", '"-", as in pag-asa'),
    ],
)
def test_a_run_keeps_a_field_texts_letters_and_says_so(data, file, kept, cut, said):
    run = isocore.train(data.parent / "field-inputs" / file, algorithm="ppmi-svd", dim=8, min_count=2)
    assert set(run.space.words) & set(f"{kept} {cut}".split()) == set(kept.split())
    assert said in run.notes[0]


def test_a_list_that_is_typed_like_its_text_is_found(data):
    folder = data.parent / "field-inputs"
    space = isocore.train(folder / "apostrophe.txt", algorithm="ppmi-svd", dim=8, min_count=2).space
    resolved = isocore.read_lexicon(folder / "apostrophe.tsv").resolve(isocore.read_space(folder / "en.vec"), space)
    assert (len(resolved.pairs), resolved.dropped) == (60, {})


def test_any_apostrophe_matches_but_the_same_one_comes_first():
    find = Space.from_array(np.eye(4), ["ngʼa", "oʻz", "oʼz", "ka'"]).find
    assert [find(word) for word in ("ng'a", "Ng’a", "oʼz", "o'z", "kaꞌ", "ka")] == [0, 0, 2, 1, 3, None]


def test_tokenised_text_is_taken_as_it_is():
    assert list(tokenizer("as-is")("The U.S. , </s>\n\nA")) == [["The", "U.S.", ",", "</s>"], ["A"]]


def test_japanese():
    if not importlib.util.find_spec("ipadic"):
        unavailable("the japanese extra is not installed")
    assert list(tokenizer("japanese")("私は水を飲む。猫だ")) == [["私", "は", "水", "を", "飲む"], ["猫", "だ"]]


def test_shuffling_on_disk_is_a_seeded_permutation(tmp_path, monkeypatch):
    monkeypatch.setattr(sampling, "_PILE_BYTES", 500)
    lines = [b"%d\n" % number for number in range(1000)]
    (path := tmp_path / "lines").write_bytes(b"".join(lines))
    first = list(sampling.shuffled(path, 0))
    assert sorted(first) == sorted(lines)
    assert first == list(sampling.shuffled(path, 0)) != list(sampling.shuffled(path, 1))
    assert 400 < sum(map(int, first[:100])) / 100 < 600
