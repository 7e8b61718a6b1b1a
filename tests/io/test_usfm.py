import pytest

from isocore import InputError
from isocore.io.corpora import read_corpus
from isocore.io.parallel import read_parallel

BOOK = r"""\id MRK 41MRKxx.SFM, a draft
\ide UTF-8
\toc1 The Good News
\mt1 Mark
\ip An introduction, with \bk a title\bk*.
\c 1
\s1 A heading
\r (Matthew 3:1)
\p
\v 1 \w One|strong="G1520"\w* \wj \+w bird|lemma\+w* sang\wj*.\f + \fr 1:1 \ft Or \+w hummed|x="y"\+w*.\f*
\v 2 \va 3\va* \x - \xo 1:2 \xt Isaiah 40:3\x*\bd T\bd*wo~birds
\q1 flew
\q2 away. \qs Selah\qs*
\s1 In the \nd middle\nd* of a verse
\p \it Far\it* away. \fig A bird|src="a.png" size="col"\fig*
\v 3-4 \zaln-s |x-strong="G1"\*\w Three|x-occurrence="1"\w*\zaln-e\* and four. \v 5a \wj Five | and\wj*
\v 5b a half.\f + \ft Never closed.
\v 6
\c 2
\cl The second
\d A title
\tr \tc1
\v 1 Left\tc2 right
"""
VERSES = ["One bird sang.", "Two birds flew away. Selah Far away.", "Three and four.", "Five | and", "a half."]


def folder(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_only_the_verses_are_text(tmp_path, encoding):
    (path := tmp_path / "mark.txt").write_text(BOOK, encoding=encoding, newline="\r\n")
    expected = [*(("MRK 1", text) for text in VERSES), ("MRK 2", "Left right")]
    assert list(read_corpus(path, encoding=encoding)) == expected


def test_folders_pair_by_verse_across_bridges_and_gaps(tmp_path):
    paratext = {"41MRKxx.SFM": BOOK, "42LUKxx.SFM": r"\id LUK \c 1 \v 1 Alone.", "PrintDraft/41MRK.SFM": BOOK}
    source = folder(tmp_path / "a", paratext | {"Settings.xml": "<?xml ?>", "hyphenatedWords.txt": "bi=rd"})
    verses = r"\id MRK \c 2 \v 1 Izquierda \c 1 \v 1 Uno \v 3 Tres \v 4-5 Cuatro y cinco \v 6 Seis"
    target = folder(tmp_path / "b", {"70-MRKspa.usfm": verses, "copr.htm": "<html>", "00-FRT.usfm": r"\id FRT \p Hola"})
    notes = []
    assert list(read_parallel((source, target), "utf-8", notes)) == [
        ("One bird sang.", "Uno"),
        ("Three and four. Five | and a half.", "Tres Cuatro y cinco"),
        ("Left right", "Izquierda"),
    ]
    assert notes == ["Left out, with no partner: 2 verses of a (first MRK 1:2) and 1 verse of b (first MRK 1:6)."]
    assert [text for _, text in read_corpus(source)] == [*VERSES, "Left right", "Alone."]
    assert len(list(read_corpus(target))) == 5


def test_other_books_and_two_translations_in_a_folder_are_refused(tmp_path):
    folder(tmp_path, {"a.usfm": BOOK, "b.usfm": BOOK, "c.usfm": BOOK.replace("MRK", "LUK")})
    with pytest.raises(InputError, match=r"no verse in common.*first MRK 1:1.*first LUK 1:1"):
        list(read_parallel((tmp_path / "a.usfm", tmp_path / "c.usfm"), "utf-8", []))
    with pytest.raises(InputError, match=r"b\.usfm: MRK 1 is in a\.usfm too"):
        list(read_parallel((tmp_path, tmp_path / "c.usfm"), "utf-8", []))


def test_a_milestone_that_is_not_closed_leaves_no_word(tmp_path):
    words = '\\zaln-s |x-strong="G1"\n\\w The|x-n="1"\\w*\n\\zaln-e\\*\n\\k-s |x-tw="a"\n\\w sea|x-n="1"\\w*\n\\k-e\\*'
    folder(tmp_path, {"act.usfm": f"\\id ACT\n\\c 1\n\\v 1\n{words}"})
    assert list(read_corpus(tmp_path)) == [("ACT 1", "The sea")]


def test_books_without_their_ids_are_refused_by_that_cause(tmp_path):
    books = folder(tmp_path, dict.fromkeys(["ruth.usfm", "psalms.usfm"], "\\c 1\n\\v 1 One."))
    with pytest.raises(InputError, match="does not name its book"):
        list(read_parallel((books, books), "utf-8", []))
