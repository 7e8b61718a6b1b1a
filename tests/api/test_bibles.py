import csv
import io
import lzma

import pytest

import isocore
from isocore import InputError, IsocoreError
from isocore.cli.main import cli

COLUMNS = (
    "languageCode translationId languageName languageNameInEnglish Redistributable Copyright OTbooks NTbooks NTverses"
)
LISTED = [
    ("luo", "luo", "Dholuo", "Luo (Kenya and Tanzania)", "True", "© 2020 Biblica", 39, 27, 7957),
    ("deu", "deu-old", "Deutsch", "German, Standard", "True", "public domain", 0, 27, 7900),
    ("deu", "deugone", "Deutsch", "German, Standard", "True", "public domain", 0, 27, 7950),
    ("quy", "quy", "Quechua, Ayacucho", "Quechua, Ayacucho", "True", "", 0, 2, 900),
    ("quz", "quz", "Quechua, Cusco", "Quechua, Cusco", "True", "", 1, 27, 7900),
    ("abp", "abp", "Ayta", "Ayta", "False", "", 0, 27, 7900),
]
ENGLISH = "".join(f"Verse {'word ' * (number % 7)}.\n" for number in range(40)).encode()
OTHER = ENGLISH.replace(b"Verse", b"Wach").replace(b"word", "ngʼato".encode())


@pytest.fixture
def ebible(mirror):
    csv.writer(listing := io.StringIO(), quoting=csv.QUOTE_ALL).writerows([COLUMNS.split(), *LISTED])
    mirror.files["/metadata/translations.csv"] = listing.getvalue().encode("utf-8-sig")
    mirror.files["/metadata/licences.tsv"] = (
        b"ID\tLicence Type\tLicence Version\nluo\tby-sa\t4.0\ndeu_old\tPublic Domain\t\n"
    )
    mirror.files |= {"/corpus/eng-engwebp.txt": ENGLISH, "/corpus/luo-luo.txt": OTHER, "/corpus/deu-deu_old.txt": OTHER}
    return mirror


def test_a_language_comes_by_name_with_english_beside_it(ebible, workspace):
    (entry,) = isocore.fetch(bible="dholuo").entries
    assert (entry.name, entry.kind, entry.size, entry.licence) == (
        "bible.luo",
        "text",
        40,
        "CC BY-SA 4.0; © 2020 Biblica",
    )
    assert [side.passages[1][1] for side in isocore.preview_text("bible.luo").sides] == [
        ("verse", "word"),
        ("wach", "ngʼato"),
    ]
    assert workspace.corpus_names()[-2:] == ["bible.luo/eng", "bible.luo/luo"]
    ebible.requests.clear()
    assert ("already" in isocore.fetch(bible="Luo").notes[0], ebible.requests) == (True, [])


def test_the_list_is_searched_and_has_extent_and_licence(ebible, workspace):
    assert not ebible.requests
    assert [(one.id, one.extent) for one in isocore.list_bibles("quech").translations] == [
        ("quy", "Portions"),
        ("quz", "New Testament and more"),
    ]
    assert [one.licence for one in isocore.list_bibles("German").translations] == ["public domain", "Public Domain"]
    assert len(isocore.list_bibles().translations) == 5


def test_the_fullest_translation_that_has_a_file_is_taken(ebible, workspace):
    result = isocore.fetch(bible=["German", "luo"])
    assert [entry.name for entry in result.entries] == ["bible.deu-old", "bible.luo"]
    assert ebible.requests.count("/corpus/eng-engwebp.txt") == 1


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Quechua", r"Several languages.*Ayacucho \(quy\); Quechua, Cusco \(quz\)"),
        ("Dhol", r"no language.*Dholuo\) \(luo\)"),
        ("quz", "lists Quechua, Cusco .* no file"),
        ("deugone", "no file"),
    ],
)
def test_what_cannot_be_had_is_said(ebible, workspace, name, said):
    with pytest.raises(InputError, match=said):
        isocore.fetch(bible=name)
    assert not workspace.folder("texts").items()


@pytest.mark.parametrize(
    ("path", "answer"),
    [
        ("/corpus/luo-luo.txt", b"Service unavailable"),
        ("/corpus/luo-luo.txt", b"<html>\n" + b"<p>Log in</p>\n" * 39),
        ("/corpus/luo-luo.txt", lambda request: request.send(OTHER[:600])),
        ("/corpus/eng-engwebp.txt", lambda request: request.send(ENGLISH[:500], len(ENGLISH))),
        ("/corpus/eng-engwebp.txt", None),
        ("/metadata/translations.csv", b"Service unavailable"),
    ],
)
def test_a_failed_download_leaves_nothing_and_can_be_tried_again(ebible, workspace, path, answer):
    sound, ebible.files[path] = ebible.files[path], answer
    with pytest.raises(IsocoreError, match=r"Nothing (of it )?was kept"):
        isocore.fetch(bible="luo")
    assert not workspace.folder("texts").items()
    ebible.files[path] = sound
    assert isocore.fetch(bible="luo").entries[0].size == 40


def test_a_real_new_testament(ebible, workspace, data):
    for stored, served in (("eng-engwebp", "eng-engwebp"), ("nde-nde", "luo-luo")):
        ebible.files[f"/corpus/{served}.txt"] = lzma.decompress((data / f"bibles/corpus/{stored}.txt.xz").read_bytes())
    assert 7_900 < isocore.fetch(bible="luo").entries[0].size < 7_960
    preview = isocore.preview_text("bible.luo")
    assert not preview.notes
    assert not any("In the beginning" in passage for passage, _ in preview.sides[0].passages)


def test_the_command_takes_several_languages_and_lists_them(ebible, workspace, capsys):
    cli(["fetch", "--bible", "Dholuo", "deu"], standalone_mode=False)
    assert "the corpus bible.deu-old/deu" in capsys.readouterr().out
    cli(["fetch", "--bible", "--list", "cusco"], standalone_mode=False)
    listed = capsys.readouterr().out
    assert ("quz-quz" in listed, "Ayacucho" in listed) == (True, False)
