import csv
import io

import openpyxl
import pytest

from isocore import InputError, read_lexicon
from isocore.io.lexicons import read_word_list
from isocore.io.similarities import read_similarities
from isocore.io.tables import to_csv

PAIRS = (("sun", "sol"), ("child", "niño"), ("water", "agua"))


def saved(tmp_path, content):
    (path := tmp_path / "pairs.txt").write_bytes(content.encode())
    return path


@pytest.mark.parametrize(
    "content",
    [
        "sun sol\nchild  niño\nwater\tagua",
        "sun\tsol\rchild \tniño\rwater\tagua\r",
        "source,target\nsun, sol\nchild, niño\nwater, agua\n",
        "sep=;\nMy word list;\n;\nen;es\nsun;sol\nchild;niño\nwater;agua\n",
        ",English,Spanish\n0,sun,sol\n1,child,niño\n2,water,agua\n",
        ';;\n;"sun";"sol"\n;"child";"niño"\n;"water";"agua"\n',
        '"sun"\t"sol"\n"child"\t"niño"\n"water"\t"agua"\n',
        "Word list\nsun\tsol\n\tnueva york\nchild\tniño\nwater\tagua\n",
        "english,lummi\nsun,sol\nchild,niño\nwater,agua\n",
        "CONCEPT,VALUE\nsun,sol\nchild,niño\nwater,agua\n",
        "\\lx sun\n\\ge |fv{sol}\n\\lx child\n\\ge fn:niño\n\\lx water\n\\ge agua\n",
        "sun sol 0.9\nchild niño 0.8\nwater agua 1\n",
        'sun,sol,"two\nlines"\nchild,niño,\nwater,agua,"a, b"\n',
    ],
)
def test_ways_of_saving_the_same_pairs(tmp_path, content):
    assert read_lexicon(saved(tmp_path, content)).pairs == PAIRS


@pytest.mark.parametrize("first", [("english", "inglés"), ("word", "palabra"), ('"', '"'), (",", ","), ("it", "es")])
def test_a_real_first_pair_is_not_taken_for_a_header_or_syntax(tmp_path, first):
    content = "".join(f"{source} {target}\n" for source, target in (first, *PAIRS))
    assert read_lexicon(saved(tmp_path, content)).pairs == (first, *PAIRS)


def test_commas_inside_a_translation_are_not_the_separator(tmp_path):
    pairs = read_lexicon(saved(tmp_path, "dog perro,can\ncat gato,felino\nhouse casa\n")).pairs
    assert [source for source, _ in pairs] == ["dog", "cat", "house"]


def test_a_workbook_with_chosen_columns(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [["Field notes"], [], ["Runa", "Gloss", "Castellano"], *(["x", *pair] for pair in PAIRS)]:
        workbook.active.append(row)
    workbook.save(path := tmp_path / "pairs.xlsx")
    assert read_lexicon(path, columns=(2, 3), header=True).pairs == PAIRS


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "empty"), ("sun\nmoon\n", "no line holds two words"), ('a,b\n"c,d\ne,f\n', "line 2: a quotation mark")],
)
def test_faults(tmp_path, content, message):
    with pytest.raises(InputError, match=f"^pairs.txt.*{message}"):
        read_lexicon(saved(tmp_path, content))


def test_every_lexicon_of_the_paper_is_read_whole(data):
    files = [path for path in (data / "lexicons").rglob("*") if path.is_file()]
    assert len(files) > 40
    for path in files:
        lines = [line for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]
        assert len(read_lexicon(path)) == len(lines), path.name


def test_a_word_list_is_words_or_pairs(tmp_path):
    assert read_word_list(saved(tmp_path, "sun\nice cream\nwater\n")) == ["sun", "ice cream", "water"]
    assert read_word_list(saved(tmp_path, "sun\tsol\n")).pairs == PAIRS[:1]


def test_similarity_ratings_in_simverbs_and_simlexs_layouts(tmp_path):
    expected = [("take", "remove", 6.81), ("walk", "trail", 4.0)]
    assert read_similarities(saved(tmp_path, "take\tremove\tV\t6.81\tSYN\nwalk\ttrail\tV\t4\tNONE\n")) == expected
    assert read_similarities(saved(tmp_path, "word1;word2;score\ntake;remove;6,81\nwalk;trail;4\n")) == expected


def test_a_first_line_without_its_rating_is_no_header(tmp_path):
    with pytest.raises(InputError, match="line 1: expected two words and a rating"):
        read_similarities(saved(tmp_path, "take\tremove\tn/a\nwalk\ttrail\t4\n"))


def test_what_was_guarded_against_a_spreadsheet_is_read_back(tmp_path):
    pairs = ("-ing", "-ando"), ("'tis", "'-x"), ("@", "=a")
    (path := tmp_path / "pairs.csv").write_bytes(to_csv(["source", "target"], pairs))
    assert read_lexicon(path).pairs == pairs


def test_a_formula_stays_text_in_csv():
    rows = list(csv.reader(io.StringIO(to_csv(["word", "score"], [["=1+1", -1.5], ["niño", 2]]).decode("utf-8-sig"))))
    assert rows[1:] == [["'=1+1", "-1.5"], ["niño", "2"]]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("My draft,,,\nsource,target,rank,status\nsun,sol,1,proposed\nsun,mar,2,proposed\nsky,pan,1,rejected", ["sol"]),
        ("source,target,status\nsun,sol,accepted\nsky,pan,rejected", ["sol"]),
        ("source,target,status\nsun,sol,accepted\nsky,cielo,to check", ["sol", "cielo"]),
    ],
)
def test_a_draft_is_known_under_a_title_and_without_ranks_but_not_by_a_status_column_alone(tmp_path, content, words):
    (tmp_path / "words.csv").write_text(content, encoding="utf-8")
    assert [target for _, target in read_lexicon(tmp_path / "words.csv").pairs] == words


@pytest.mark.parametrize(
    ("titles", "row"),
    [(",indonesian,ngaju", "{n}.0,{},{}"), ("NUMBER,CONCEPT,Ihanja", "{n},{},{}"), ("word,IPA,gloss", "{},ʃa{n},{}")],
)
def test_a_header_above_a_counter_or_a_pronunciation(tmp_path, titles, row):
    rows = (row.format(*pair, n=n) for n, pair in enumerate(PAIRS))
    lexicon = read_lexicon(saved(tmp_path, "\n".join([titles, *rows])))
    assert lexicon.pairs == PAIRS
    assert lexicon.notes[-1].endswith('The first pair is "sun" and "sol".')


def test_a_column_of_numbers_with_a_stray_mark_holds_no_words(tmp_path):
    rows = [f"{n}{'a' * (n == 7)},sun{n},sol{n}" for n in range(30)]
    assert read_lexicon(saved(tmp_path, "\n".join(rows))).pairs[0] == ("sun0", "sol0")


def test_a_comparative_list_needs_its_columns_named(tmp_path):
    rows = [f"{variety},sun{n},sol{n}" for n in range(30) for variety in ("Upper", "Lower")]
    path = saved(tmp_path, "\n".join(["Doculect,Concept,Form", *rows]))
    with pytest.raises(InputError, match=r"column 1 repeats.*2 Concept, 3 Form"):
        read_lexicon(path)
    assert read_lexicon(path, columns=("Concept", "Form")).pairs[0] == ("sun0", "sol0")
