import gzip

import pytest

from isocore import InputError, Workspace
from isocore.io.corpora import read_corpus

CONLLU = """# newdoc id = cuento
# text = Los niños del mar
1\tLos\tel\tDET\t_\t_\t2\tdet\t_\t_
2\tniños\tniño\tNOUN\t_\t_\t0\troot\t_\t_
3-4\tdel\t_\t_\t_\t_\t_\t_\t_\t_
3\tde\tde\tADP\t_\t_\t5\tcase\t_\t_
4\tel\tel\tDET\t_\t_\t5\tdet\t_\t_
5\tmar\t_\tNOUN\t_\t_\t2\tnmod\t_\t_
"""


def passages(path, **options):
    return [(passage.document, passage.text.strip()) for passage in read_corpus(path, **options) if passage.text]


def test_a_folder_of_mixed_files(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\xef\xbb\xbfone two\r\n\r\nthree\r\n")
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "b.jsonl.gz").write_bytes(gzip.compress(b'{"id": 7, "text": "four"}\n\n'))
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    assert passages(tmp_path) == [("a.txt:1", "one two"), ("a.txt:2", "three"), ("7", "four")]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("&quot; I don &apos;t , l&apos; eau &quot; well @-@ known", "\" I don't , l'eau \" well-known"),
        ("said &apos;so&apos; to ka&apos; tu &amp;quot; &#233;&#xE9;", "said 'so' to ka' tu \" éé"),
        ("R&D, this&nothing; a &lt; b<range>", "R&D, this&nothing; a < b"),
        ("one\rline\n", "one line"),
        ("tx@A\tA\t00:00:01.500\t1.5\t00:00:02.000\t2.0\t0.5\tNika puma\ta.eaf\n", "Nika puma"),
        ('"#file:///a.wav -- offset: 0"\n\ndefault\t\t0\t2000\t2000\tNika 12\n', "Nika 12"),
        ('"tx","A",0.000,2.000,"Nika, puma"\n', "Nika, puma"),
        ("tx\tA\t0,000\t2,000\tNika\n", "Nika"),
        ("Begin Time - ss.msec\tEnd Time - ss.msec\ttx\n0.5\t2.25\tNika\n", "Nika"),
    ],
)
def test_marks_escapes_and_times_are_no_text(tmp_path, written, read):
    (path := tmp_path / "a.txt").write_bytes(written.encode())
    assert [text for _, text in passages(path)] == [read]


def test_conllu_forms_and_lemmas(tmp_path):
    (path := tmp_path / "corpus.txt").write_text(CONLLU, encoding="utf-8")
    assert passages(path) == [("cuento", "Los niños de el mar")]
    assert passages(path, lemmas=True) == [("cuento", "el niño de el mar")]


def test_one_endless_line_comes_in_pieces_with_its_words_whole(tmp_path):
    words = [f"word{number}" for number in range(40_000)]
    (path := tmp_path / "text8").write_text(" ".join(words), encoding="utf-8")
    pieces = [text for _, text in passages(path)]
    assert len(pieces) > 3
    assert [word for piece in pieces for word in piece.split()] == words


def test_the_wikipedia_dump_gives_articles_without_markup():
    title, text = next(read_corpus(Workspace().corpus("demo/wikipedia").path))
    assert title == "Anarchism"
    assert "political philosophy" in text
    assert "{{" not in text


def test_a_dump_in_another_language_loses_its_redirects_and_markup(tmp_path):
    def page(title, text, namespace=0, redirect=""):
        return (
            f"<page><title>{title}</title><ns>{namespace}</ns>{redirect}<revision><text>{text}</text></revision></page>"
        )

    article = (
        "El [[agua]] de los [[Río|ríos]].[[Archivo:Mar.jpg|miniatura|200px|Vista del [[mar]] azul|alt=Olas]]"
        "[[Imagen:Lago.PNG|derecha]] Ver [[Anexo:Lagos]]. [[Categoría:Líquidos| ]][[en:Water]]"
    )
    names = {6: "Archivo", 14: "Categoría", 104: "Anexo"}
    (path := tmp_path / "eswiki.xml").write_text(
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo><namespaces><namespace key="0"/>'
        + "".join(f'<namespace key="{key}">{name}</namespace>' for key, name in names.items())
        + "</namespaces></siteinfo>"
        + page("জল", "#পুনর্নির্দেশ [[Agua]]", redirect='<redirect title="Agua"/>')
        + page("Categoría:Líquidos", "Una lista", 14)
        + page("Agua", article)
        + "</mediawiki>",
        encoding="utf-8",
    )
    assert [(title, " ".join(text.split())) for title, text in passages(path)] == [
        ("Agua", "El agua de los ríos. Vista del mar azul Ver Lagos.")
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", b'{"text": "a"}\n{"text": \n', "line 2: not JSON"),
        ("a.jsonl", b'{"body": "a"}\n', 'line 1: .*"text"'),
        ("a.txt", b"tx@A\tA\t0.0\t2.0\tNika\nft@A\tA\t0.0\t2.0\tField\n", "line 2: .*ELAN.*tx@A and ft@A"),
        ("a.txt", b"0.0\t2.0\tNika\tField\n", "line 1: .*ELAN.*several columns"),
        ("a.conllu", b"1\ta\tb\n", "line 1: CoNLL-U has 10 columns"),
        ("a.txt", b"fine\nni\xf1o\n", "line 2: not UTF-8"),
        ("a.xml", b'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">\n<page>', "line 2: .*cut short"),
    ],
)
def test_faults(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"^{name}, {message}"):
        passages(tmp_path / name)


@pytest.mark.parametrize(
    "content",
    [
        "<mediawiki><page><ns>0</ns><revision><text>Los niños</text></revision></page></mediawiki>",
        '{"id": "a", "text": "Los niños"}\n',
        "1\tLos\tel\tDET\t_\t_\t2\tdet\t_\t_\n2\tniños\tniño\tNOUN\t_\t_\t0\troot\t_\t_\n",
    ],
)
def test_a_format_is_known_in_utf_16_too(tmp_path, content):
    (path := tmp_path / "corpus").write_text(content, encoding="utf-16")
    assert [passage.text for passage in read_corpus(path, encoding="utf-16")] == ["Los niños"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.sfm", "\\ref 1\n\\tx nika puma\n\\mb nika puma\n\\ft The field.\n", "Toolbox"),
        ("a.xml", "<text><s>Nika puma.</s></text>", "XML"),
        ("a.txt", "UC1\t\tUC1\t\t5640000\t5640469\t469\t\t1\n", "ELAN"),
    ],
)
def test_markup_is_not_read_as_text(tmp_path, name, content, message):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        list(read_corpus(tmp_path / name))
