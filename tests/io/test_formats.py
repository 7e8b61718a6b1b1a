"""Tables of vectors and dictionaries as other programs write them, and formats that are refused by name."""

import io
import json
import sqlite3
import struct
import tarfile
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

import isocore
from isocore import InputError, read_lexicon, read_space
from tests.support import clustered, rotated_pair

WORDS = ["oak", "new york", "nan", "1990", ",", '"', "niño", *(f"w{row}" for row in range(80, 0, -1))]
VECTORS = clustered(len(WORDS), 4)
FRAME = pd.DataFrame(VECTORS, index=WORDS)
LISTED = pd.DataFrame({"id": range(len(WORDS)), "text": WORDS, "embedding": VECTORS.tolist()})
PAIRS = (("oak", "roble"), ("oak", "encina"), ("elm", "olmo"))


def projector(path, header):
    np.savetxt(path.with_name("vectors.tsv"), VECTORS, delimiter="\t")
    lines = ["count\tword", *(f"1\t{word}" for word in WORDS)] if header else WORDS
    path.with_name("metadata.tsv").write_text("\n".join(lines), encoding="utf-8")
    return path.with_name("vectors.tsv")


def bare(path, **options):
    np.savetxt(path, VECTORS, **options)
    path.with_name("space.labels.txt").write_text("\n".join(WORDS), encoding="utf-8")


def archive(path, **arrays):
    with path.open("wb") as file:
        np.savez_compressed(file, **arrays)


TABLES = {
    "pandas": lambda path: FRAME.to_csv(path),
    "no header": lambda path: FRAME.to_csv(path, header=False),
    "decimal commas": lambda path: FRAME.to_csv(path, sep=";", decimal=","),
    "counter and titles": lambda path: FRAME.add_prefix("dim").reset_index(names="word").to_csv(path),
    "words last": lambda path: FRAME.assign(token=WORDS).to_csv(path, index=False),
    "with counts": lambda path: FRAME.assign(count=7).to_csv(path, sep="\t", quoting=3),
    "R": lambda path: FRAME.add_prefix("V").to_csv(path, index_label=False),
    "lists in cells": lambda path: LISTED.to_csv(path, index=False),
    "parquet, wide": lambda path: FRAME.rename(columns=str).to_parquet(path),
    "parquet, lists": lambda path: LISTED.to_parquet(path, row_group_size=30),
    "npz": lambda path: archive(path, vectors=VECTORS, words=np.array(WORDS), counts=np.ones(len(WORDS))),
    "savetxt": bare,
    "savetxt, commas": lambda path: bare(path, delimiter=","),
    "projector": lambda path: projector(path, header=False),
    "projector, columns": lambda path: projector(path, header=True),
}


@pytest.mark.parametrize("table", TABLES)
def test_tables_of_vectors(tmp_path, table):
    path = TABLES[table](tmp_path / "space.data") or tmp_path / "space.data"
    for count in (200_000, 6):
        space = read_space(path, count)
        assert list(space.words) == WORDS[:count]
        np.testing.assert_allclose(space.vectors, VECTORS[:count], rtol=1e-6)


def test_a_matrix_keeps_its_first_column_and_numbered_nodes_their_names(tmp_path):
    np.savetxt(path := tmp_path / "a.txt", VECTORS)
    assert read_space(path).vectors.shape == VECTORS.shape
    path.write_text("3 1 0\n3 2 1\n0 5 1\n", encoding="utf-8")
    assert read_space(path).dimension == 3
    path.write_text("17 0.5 1.5\n4 0.1 0.2\n", encoding="utf-8")
    assert read_space(path).words == ("17", "4")


def test_pickled_words_and_several_matrices_are_refused(tmp_path):
    archive(path := tmp_path / "a.npz", vectors=VECTORS, words=np.array(WORDS, dtype=object))
    with pytest.raises(InputError, match="never unpickled"):
        read_space(path)
    archive(path, first=VECTORS, second=VECTORS)
    with pytest.raises(InputError, match="found 2: first, second"):
        read_space(path)


def test_a_word_cut_inside_a_letter_is_skipped_in_text_too(tmp_path):
    (path := tmp_path / "a.vec").write_bytes("3 2\nдуб 1 2\n".encode() + "вязы".encode()[:-1] + b" 3 4\nelm 5 6\n")
    assert read_space(path).words == ("дуб", "elm")
    path.write_bytes(b"2 2\noak 1 2\ncaf\xe9 3 4\n")
    with pytest.raises(InputError, match="line 3: not UTF-8"):
        read_space(path)


def test_phrases_in_gensims_binary(tmp_path):
    from gensim.models import KeyedVectors

    words = ["a b", "new york city", "é é", "x", "one day", *map(str, range(300, 0, -1))]
    (model := KeyedVectors(50)).add_vectors(words, clustered(len(words), 50))
    model.save_word2vec_format(str(path := tmp_path / "a.bin"), binary=True)
    assert read_space(path).words == tuple(words)
    np.testing.assert_array_equal(read_space(path).vectors, model.vectors)


def wiktionary(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def translated(word, **languages):
    found = [{"lang_code": code, "word": own} for code, words in languages.items() for own in words]
    return {"word": word, "lang_code": "en", "senses": [{"glosses": ["A tree."], "translations": found}]}


TEI = """<?xml version="1.0"?><!DOCTYPE TEI SYSTEM "freedict-P5.dtd">
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/><text><body>
<entry><form><orth>oak</orth><pron>ouk</pron></form>
  <sense><cit type="trans" xml:lang="es"><quote>roble</quote></cit>
    <cit type="example"><quote>an old oak</quote><cit type="trans"><quote>un roble viejo</quote></cit></cit></sense>
  <sense><cit type="trans" xml:lang="es"><quote>encina</quote></cit></sense></entry>
<entry><form><orth>elm</orth></form><sense><cit type="trans" xml:lang="es"><quote>olmo</quote></cit></sense></entry>
</body></text></TEI>"""
GLOSSED = [
    {"word": "oak", "senses": [{"glosses": ["a roble (Quercus), encina; a large tree of the north"]}]},
    {"word": "oaks", "senses": [{"glosses": ["plural of oak"], "form_of": [{"word": "oak"}]}]},
    {"word": "elm", "senses": [{"glosses": ["olmo"]}]},
]


@pytest.mark.parametrize(
    "content",
    [
        TEI,
        wiktionary(translated("oak", es=["roble", "encina"]), translated("elm", es=["olmo"])),
        wiktionary(*GLOSSED),
        json.dumps(PAIRS),
        json.dumps({"oak": ["roble", "encina"], "elm": "olmo"}, indent=1),
        json.dumps({"name": "Trees", "entries": [{"id": 1, "target": b, "source": a} for a, b in PAIRS]}),
        wiktionary(*({"en": a, "pos": "noun", "es": b} for a, b in PAIRS)),
        "# Trees\n# by a forester, 2020\noak roble\noak encina\n# the next is rare\nelm olmo\n",
        "oak,noun,roble\noak,n.,encina\nelm,noun,olmo\n",
        "English;Runa Simi\noak;roble|encina\nelm;olmo\n",
        "target\tsource\nroble\toak\nencina\toak\nolmo\telm\n",
        "oak = roble | encina\nelm = olmo\n",
    ],
    ids=range(12),
)
def test_dictionaries(tmp_path, content):
    (path := tmp_path / "words").write_text(content, encoding="utf-8")
    assert read_lexicon(path).pairs == PAIRS


def test_several_languages_need_a_choice(tmp_path):
    entries = translated("oak", fr=["chêne"], es=["roble", "encina"]), translated("elm", es=["olmo"])
    (path := tmp_path / "en.jsonl").write_text(wiktionary(*entries), encoding="utf-8")
    with pytest.raises(InputError, match=r"several languages: French, Spanish.*`language`"):
        read_lexicon(path)
    assert read_lexicon(path, language="es").pairs == read_lexicon(path, language="spanish").pairs == PAIRS
    with pytest.raises(InputError, match='no language "de"'):
        read_lexicon(path, language="de")


def test_sheets_and_columns_can_be_chosen_wherever_a_lexicon_is_given(tmp_path):
    source, target, lexicon = rotated_pair(100)
    (workbook := openpyxl.Workbook()).active.append(["draft", "borrador"])
    final = workbook.create_sheet("Final")
    for left, right in lexicon.pairs:
        final.append([right, "checked", left])
    workbook.save(path := tmp_path / "pairs.xlsx")
    assert 'Of its 2 sheets, "Sheet" was read' in read_lexicon(path).notes[0]
    options = {"lexicon": path, "sheet": "final", "columns": (3, 1)}
    assert isocore.align(source, target, **options).p_at_1 == 1
    assert isocore.measure(source, target, only=["rsim"], **options).rsim == pytest.approx(1)
    assert isocore.check(source, target, remedies=False, **options).verdict == "aligns"


def zipped(*names):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as file:
        for name in names:
            file.writestr(name, "x")
    return buffer.getvalue()


def database():
    (connection := sqlite3.connect(":memory:")).execute("create table words (word)")
    return connection.serialize()


@pytest.mark.parametrize("read", [read_space, read_lexicon])
@pytest.mark.parametrize(
    ("ending", "content", "name"),
    [
        ("tmx", b'<?xml version="1.0"?>\n<tmx version="1.4">', "a TMX file"),
        ("xdxf", b'<?xml version="1.0"?>\n<xdxf/>', r"XML \(.xdxf\)"),
        ("dsl", '#NAME "Trees"\n'.encode("utf-16"), "a Lingvo DSL file"),
        ("index", b"00databaseinfo\tA\tB\ncat\tDa\tT\n", "a dictd file"),
        ("pdf", b"%PDF-1.7\n\xe2\xe3", "a PDF file"),
        ("db", database(), r"a binary file \(.db\)"),
        ("docx", zipped("[Content_Types].xml", "word/document.xml"), r"a binary file \(.docx\)"),
        ("pt", zipped("model/data.pkl", "model/data/0"), "a binary file .* probably PyTorch's"),
        ("tar", tarfile.TarInfo("words.txt").tobuf(), r"a binary file \(.tar\). Unpack it"),
        ("bin", struct.pack("<12id", 300, 5, 5, 5, 5, 1, 2, 2, 2_000_000, 3, 6, 100, 1e-4), "a binary file"),
    ],
    ids=range(10),
)
def test_another_format_is_refused_by_its_ending(tmp_path, read, ending, content, name):
    (path := tmp_path / f"file.{ending}").write_bytes(content)
    with pytest.raises(InputError, match=f"^file.{ending}: this is {name}"):
        read(path)


@pytest.mark.parametrize("row", [b"a 0.5 1.5\0", b"a 0.5 1.5 \0", b"a 0.5 1.\x005"])
def test_a_nul_in_the_first_row_of_text_does_not_make_it_binary(tmp_path, row):
    (path := tmp_path / "a.vec").write_bytes(b"2 2\n" + row + b"\nb 1 2\n")
    with pytest.raises(InputError, match="line 2: the file is damaged: it has NUL bytes"):
        read_space(path)


ROWS = "agua,0.5,-1.25\nniño,1.5,0.25\n"


@pytest.mark.parametrize(
    "content",
    [
        f"My vectors\n\nword,x,y\n{ROWS},,\n",
        f"Details,Values,\nword,x,y\n,-,-\n{ROWS}",
        f"sep=,\n{ROWS}",
        "word,x,y,Remarks\nagua,0.5,−1.25,seen twice\nniño,1.5,0.25,new\n",
        f"{ROWS},2.5,1\n",
    ],
)
def test_a_table_of_vectors_as_a_spreadsheet_leaves_it(tmp_path, content):
    (tmp_path / "table.csv").write_text(content, encoding="utf-8")
    space = read_space(tmp_path / "table.csv")
    assert (space.words, space.vectors.tolist()) == (("agua", "niño"), [[0.5, -1.25], [1.5, 0.25]])
    assert space.notes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"sol,about 2,1\n{ROWS}", 'line 1: "about 2" is not a number'),
        (f"{ROWS}sol,about 2,1\nmar,1,2\n", 'line 3: "about 2" is not a number'),
        (f"word,x,y\nsol,NA,1\n{ROWS}", 'line 2: "NA" is not a number'),
        ("word,x,y\n,1.5,2\n,2.5,3\n", "line 2: the row has no word"),
    ],
)
def test_a_cell_that_is_no_number_never_joins_the_word(tmp_path, content, cause):
    (tmp_path / "table.csv").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        read_space(tmp_path / "table.csv")
