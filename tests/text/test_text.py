import importlib.util

import pytest

from isocore.text import sampling
from isocore.text.tokens import tokenizer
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
