import csv
import io

import pytest

from isocore import InputError
from isocore.io.corpora import read_corpus
from isocore.io.pairs import pair_sides
from isocore.io.parallel import read_parallel
from isocore.word_alignment.bitext import Bitext
from tests.drafting.support import languages, verses

PAIRS = [("Hi", "Hola"), ('"Go, now', '"Vete; ya'), ('He said "no".', "Dijo que no."), ("It is 5.", "Son las 5.")] * 2
TMX = """<?xml version="1.0" encoding="{}"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="EN-US"/><body>
<tu><note>Not text</note><tuv xml:lang="es"><seg>Un ni<hi>ñ</hi>o</seg></tuv>
<tuv xml:lang="EN-US"><seg>A <bpt i="1">&lt;b&gt;</bpt>child<ept i="1">&lt;/b&gt;</ept></seg></tuv></tu>
<tu><tuv lang="en-GB"><prop type="x">No</prop><seg>Salt<ph>&lt;br/&gt;</ph>&amp;
  water</seg></tuv><tuv lang="de"><seg>Salz</seg></tuv><tuv lang="es"><seg>
S&lt;f0&gt;a&lt;/f0&gt;l y&lt;br1/&gt;agua</seg></tuv></tu>
<tu><tuv xml:lang="de"><seg>Allein</seg></tuv><tuv xml:lang="en"><seg>Alone</seg></tuv></tu>
</body></tmx>"""


def lines(form):
    return "".join(form.format(*pair, n=n) + "\n" for n, pair in enumerate(PAIRS))


def spreadsheet(rows, **options):
    csv.writer(text := io.StringIO(), **options).writerows(rows)
    return text.getvalue()


def saved(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def read(path, notes=None):
    return list(filter(all, read_parallel((path,), "utf-8", [] if notes is None else notes)))


@pytest.mark.parametrize(
    ("name", "text", "sides"),
    [
        ("two.txt", lines("{}\t{}"), "column 1/column 2"),
        ("bars.txt", lines("{} ||| {}"), "column 1/column 2"),
        ("tatoeba.tsv", lines("1{n}\t{}\t88{n}\t{}"), "column 2/column 4"),
        ("anki.txt", lines("{}\t{}\tCC-BY 2.0 (France) Attribution: tatoeba.org #{n} (A)"), "column 1/column 2"),
        ("codes.tsv", lines("GEN 1:{n}\teng\t{}\tspa\t{}"), "column 3/column 5"),
        ("stray.tsv", lines("eng\t{}\t{}").replace("eng", "eng.", 1), "column 2/column 3"),
        ("ten.tsv", lines("{n}\t{}\t{}" + "\tnone" * 7), "column 2/column 3"),
        ("native.csv", spreadsheet([("Español", "Náhuatl"), *PAIRS]), "Español/Náhuatl"),
        ("elan.txt", "Begin Time - msec\tEnd Time - msec\ttx\tft\n" + lines("{n}000\t{n}900\t{}\t{}"), "tx/ft"),
        ("titled.csv", spreadsheet([("My texts", ""), ("English", "Dholuo"), *PAIRS]), "English/Dholuo"),
        ("european.csv", spreadsheet([("en", "es"), *PAIRS], delimiter=";"), "en/es"),
        ("excel.txt", spreadsheet([("source_text", "target_text"), *PAIRS], delimiter="\t"), "source_text/target_text"),
    ],
)
def test_tables(tmp_path, name, text, sides):
    path, notes = saved(tmp_path / name, text), []
    assert (read(path, notes), pair_sides(path), notes) == (PAIRS, tuple(sides.split("/")), [])


@pytest.mark.parametrize(
    "text",
    [
        "Yes, it is.\nNo, it is not.\n",
        "1\tOne line.\n2\tAnother.\n",
        "",
        "en\tes\n",
        lines("Text of A\tA\t{n}.0\t{n}.5\t{}"),
    ],
)
def test_other_text_is_no_file_of_pairs(tmp_path, text):
    path = saved(tmp_path / "a.txt", text)
    assert pair_sides(path) is None
    with pytest.raises(InputError, match=r"a\.txt is not a file of pairs"):
        read(path)


def test_a_row_with_a_cell_too_many_is_named_and_a_long_cell_is_read(tmp_path):
    long, notes = "word " * 300_000 + "end", []
    path = saved(tmp_path / "a.csv", f'One.,Uno.\n"Two\nlines.",Dos.\nYes, sir.,Sí.\n{long},Fin.\n')
    assert read(path, notes) == [("One.", "Uno."), ("Two\nlines.", "Dos."), (long, "Fin.")]
    assert notes == ["a.csv: left out 1 row with too many or too few cells, the first on line 4."]
    with pytest.raises(InputError, match="line 4: a quotation mark is not closed"):
        read(saved(path, 'A b.,C d.\nE f.,G h.\nI j.,K l.\n"M n.,O p.\nQ r.,S t.\n'))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_tmx(tmp_path, encoding):
    path, notes = saved(tmp_path / "a.tmx", TMX.format(encoding), encoding), []
    assert pair_sides(path) == ("en", "es", "de")
    assert read(path, notes) == [("A child", "Un niño"), ("Salt & water", "Sal y agua")]
    assert notes == ["In a.tmx, en was read as the source and es as the target."]


def test_tmx_that_is_cut_short_or_given_as_a_corpus_is_refused(tmp_path):
    with pytest.raises(InputError, match="line 9: the XML is broken"):
        read(path := saved(tmp_path / "a.tmx", TMX.format("utf-8")[:-5]))
    with pytest.raises(InputError, match="TMX, in several languages"):
        list(read_corpus(path))


def test_the_spaces_choose_the_sides(tmp_path):
    source, target, train, _ = languages()
    left, right = verses(train.pairs, 60)
    straight = saved(tmp_path / "a.csv", spreadsheet(zip(left, right, strict=True)))
    rows = [(f"Ein Satz {n}.", *pair) for n, pair in enumerate(zip(right, left, strict=True))]
    turned = saved(tmp_path / "b.csv", spreadsheet([("de", "xx", "en"), *rows]))
    one, other = (Bitext.read((path,), (source, target), "utf-8", "words") for path in (straight, turned))
    assert (one.source.fingerprint, one.target.fingerprint) == (other.source.fingerprint, other.target.fingerprint)
    assert (one.notes, other.notes) == ((), ("In b.csv, en was read as the source and xx as the target.",))


@pytest.mark.parametrize(
    ("titles", "form"),
    [
        ("", "{0}\t{0}=\t{1}"),
        ("Primary_Text\tGloss\tTranslated_Text\n", "{0}\tsay it now.\t{1}"),
    ],
)
def test_the_translation_is_chosen_before_a_respelling_or_a_gloss(tmp_path, titles, form):
    assert read(saved(tmp_path / "a.txt", titles + lines(form))) == PAIRS
