"""Word lists as linguists and dictionary projects keep them."""

import json

import pytest

import isocore
from isocore import InputError, Space, read_lexicon

LIFT = """<?xml version="1.0" encoding="UTF-8"?>
<!-- exported -->
<lift version="0.13"><header><fields><field tag="x"><form lang="en"><text>none</text></form></field></fields></header>
<entry><lexical-unit><form lang="sw"><text>-la</text></form></lexical-unit>
  <citation><form lang="sw"><text>ku<span class="stem">la</span></text></form></citation>
  <sense><gloss lang="en"><text>to eat</text></gloss><gloss lang="fr"><text>manger</text></gloss>
    <definition><form lang="en"><text>swallow food</text></form></definition>
    <example><form lang="sw"><text>tunakula</text></form>
      <translation><form lang="en"><text>we eat</text></form></translation></example>
    <subsense><gloss lang="en"><text>consume</text></gloss></subsense></sense></entry>
<entry><lexical-unit><form lang="sw-Zxxx-x-audio"><text>maji.wav</text></form>
    <form lang="sw-fonipa"><text>maɟi</text></form><form lang="sw"><text>maji</text></form></lexical-unit><citation/>
  <etymology><gloss lang="en"><text>wet</text></gloss></etymology>
  <sense><definition><form lang="en"><text>water</text></form></definition></sense></entry>
<entry dateDeleted="2020-01-01"><lexical-unit><form lang="sw"><text>moto</text></form></lexical-unit>
  <sense><gloss lang="en"><text>cold</text></gloss></sense></entry>
</lift>"""
MDF = r"""\_sh v3.0  400  MDF 4.0

\lx -la
\lc kula
\ge to
  eat
\gn manger
\xe we eat
\se chakula
\ge food
\sn 2
\ge consume

\lx moto
\ge

\lx maji
\de water
"""
SWAHILI = ("kula", "to eat"), ("kula", "consume"), ("maji", "water")


@pytest.fixture
def read(tmp_path):
    def saved_and_read(content, **options):
        text = content if isinstance(content, str) else "".join(json.dumps(record) + "\n" for record in content)
        (path := tmp_path / "words.txt").write_text(text, encoding="utf-8")
        return read_lexicon(path, **options)

    return saved_and_read


def test_lift(read):
    assert read(LIFT, language="en").pairs == read(LIFT, language="English").pairs == SWAHILI
    assert read(LIFT, language="fr", columns=(2, 1)).pairs == (("manger", "kula"),)
    with pytest.raises(InputError, match=r"several languages: English, French.*`language`"):
        read(LIFT)
    with pytest.raises(InputError, match="line 8: the XML is broken"):
        read(LIFT[: LIFT.index("tunakula")], language="en")


def test_toolbox_with_mdfs_markers(read):
    lexicon = read(MDF)
    assert lexicon.pairs == (*SWAHILI[:2], ("chakula", "food"), SWAHILI[2])
    assert "Line 14 was skipped: no pair of words there." in lexicon.notes
    assert read(MDF, columns=("gn", r"\lc")).pairs == (("manger", "kula"),)


def test_toolbox_with_other_markers_needs_columns(read):
    content = "\n\\w maji\n\\p n\n\\g water\n\n\\w moto\n\\g fire\n\\g heat\n"
    with pytest.raises(InputError, match=r"Toolbox .* 1 \\w, 2 \\p, 3 \\g.*`columns`"):
        read(content)
    expected = ("maji", "water"), ("moto", "fire"), ("moto", "heat")
    assert read(content, columns=("w", "g")).pairs == read(content, columns=(1, 3)).pairs == expected
    with pytest.raises(InputError, match=r"two different columns.*3 \\g"):
        read(content, columns=("w", "ge"))


def test_a_cldf_table_is_read_only_by_the_columns_that_are_chosen(read):
    content = "ID,Language_ID,Parameter_ID,Form,Gloss\nsw-1,sw,p1,maji,water\n"
    with pytest.raises(InputError, match=r"CLDF.*4 Form"):
        read(content)
    assert read(content, columns=("form", "gloss")).pairs == SWAHILI[2:]


@pytest.mark.parametrize(
    "sense",
    [
        "<def>water</def>",
        '<cit><quote type="trans">water</quote></cit><cit><quote>maji baridi</quote></cit>',
        '<cit type="trans"><quote>water</quote></cit><sense><def>kinywaji</def></sense>',
    ],
)
def test_tei_has_translations_in_several_places(read, sense):
    assert read(f"<TEI><entry><form><orth>maji</orth></form><sense>{sense}</sense></entry></TEI>").pairs == SWAHILI[2:]


def entry(word, language, code, gloss, *translations):
    found = [dict(zip(("lang", "code", "word"), translation, strict=True)) for translation in translations]
    return {"word": word, "lang": language, "lang_code": code, "senses": [{"glosses": [gloss]}], "translations": found}


DOG = entry("dog", "English", "en", "A mammal.", ("Russian", "ru", "соба́ка"), ("Dholuo", "luo", "guok"))
WATER, FIRE = entry("maji", "Swahili", "sw", "water"), entry("moto", "Swahili", "sw", "fire", ("Zulu", "zu", "umlilo"))
REDIRECT = {"title": "Dog", "redirect": "dog", "pos": "hard-redirect"}


def test_wiktionarys_stress_marks_match_running_text(read):
    spaces = Space.from_array([[1]], ["dog"]), Space.from_array([[1]], ["собака"])
    assert len(read([REDIRECT, DOG, REDIRECT], language="ru").resolve(*spaces).pairs) == 1


def test_wiktionarys_languages_go_by_name_and_by_code(read):
    with pytest.raises(InputError, match=r"several languages: Russian \(ru\), Dholuo \(luo\)"):
        read([DOG])
    assert {read([DOG], language=name).pairs for name in ("luo", "dholuo", "Dholuo (luo)")} == {(("dog", "guok"),)}


def test_a_stray_translation_does_not_displace_the_glosses(read):
    assert read([FIRE, WATER]).pairs == (("moto", "fire"), ("maji", "water"))


def test_entries_of_several_languages_are_not_mixed(read):
    records = [WATER, entry("vesi", "Finnish", "fi", "water")]
    with pytest.raises(InputError, match=r"glosses of Swahili \(sw\), glosses of Finnish"):
        read(records)
    for name in ("sw", "Swahili", "glosses of Swahili", "glosses of sw"):
        assert read(records, language=name).pairs == SWAHILI[2:]
    others = [("eau", "French", "fr", "", ("Dholuo", "luo", "pi")), ("cat", "English", "en", "", ("", "luo", "paka"))]
    lexicon = read([entry(*others[0]), DOG, entry(*others[1])], language="luo")
    assert lexicon.pairs == (("dog", "guok"), ("cat", "paka"))
    assert lexicon.notes == ("Its English entries were read, and not those in French.",)


def test_rows_of_a_third_language_are_no_pairs_even_in_the_first_row(read):
    lexicon = read("fir,Tanne,en,de\noak,roble,en,es\ndog,guok,en,luo\nolmo,elm,ES.,en\n")
    assert lexicon.pairs == (("oak", "roble"), ("elm", "olmo"))
    assert "2 lines (1, 3) were skipped: the languages there are en-de, en-luo, not en-es." in lexicon.notes


@pytest.mark.parametrize(
    ("first", "is_header"),
    [
        *((row, True) for row in ("English;Deutsch", "english;deutsch", "Deutsch;Englisch", "Kiswahili;English")),
        *((row, False) for row in ("English;Englisch", "German;Deutsch", "Berlin;Berlin", "Water;Wasser")),
    ],
)
def test_a_header_above_words_with_capitals(read, first, is_header):
    assert len(read(f"{first}\nRiver;Fluss\nOak;Eiche\n")) == 3 - is_header


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("dog /dog/\ncat /kat/\n", ("dog", "/dog/")),
        ("% of total,porcentaje\nsun,sol\n", ("% of total", "porcentaje")),
        ("# Trees, 2020\n# of days,días\nsun,sol\n", ("# of days", "días")),
        ("casa,house; home\nsol,sun; star\n", ("casa", "house; home")),
        ("river;Fluss, Strom\noak;Eiche\n", ("river", "Fluss, Strom")),
        ('"open\tabrir\nsun\tsol\ninch\t1"\n', ('"open', "abrir")),
    ],
)
def test_a_row_is_not_taken_for_syntax(read, content, first):
    assert read(content).pairs[0] == first


@pytest.fixture
def field(data):
    return data.parent / "field-inputs"


def test_the_word_lists_of_the_field_inputs(field):
    seeds = read_lexicon(field / "seeds.tsv")
    assert read_lexicon(field / "toolbox.sfm").pairs[:3] == seeds.swapped().pairs[:3]
    assert read_lexicon(field / "three-languages.csv").pairs == (("oak", "roble"), ("elm", "olmo"), ("ash", "fresno"))
    spaces = Space.from_array([[1]], ["river"]), Space.from_array([[1], [2]], ["Fluss", "Strom"])
    assert read_lexicon(field / "comma-in-cell.tsv").resolve(*spaces).pairs.target.tolist() == [0, 1]
    with pytest.raises(InputError, match="CLDF"):
        read_lexicon(field / "forms.csv")
    with pytest.raises(InputError, match=r"holds sentences.*`documents`"):
        isocore.dictionary(field / "en.vec", field / "xx.vec", train=field / "pairs.tatoeba.tsv")


def test_an_entry_without_a_translation_is_counted(tmp_path):
    contents = ("<def>water</def>", "<sense><note>Plural of moyo</note></sense>")
    entries = "".join(f"<entry><form><orth>maji</orth></form>{content}</entry>" for content in contents)
    (path := tmp_path / "a.tei").write_text(f"<TEI>{entries}</TEI>", encoding="utf-8")
    lexicon = read_lexicon(path)
    assert (lexicon.pairs, lexicon.notes) == ((("maji", "water"),), ("Entries with no translation were left out: 1.",))
