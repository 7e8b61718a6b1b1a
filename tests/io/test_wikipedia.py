from isocore.io.streams import open_stream
from isocore.io.wikipedia import articles


def texts(folder, *pages):
    """Each page is the texts of its revisions."""
    revision = "<revision><text><![CDATA[{}]]></text></revision>".format
    body = "".join(f"<page><ns>0</ns>{''.join(map(revision, page))}</page>" for page in pages)
    (folder / "wiki.xml").write_text(f"<mediawiki>{body}</mediawiki>", encoding="utf-8")
    with open_stream(folder / "wiki.xml") as stream:
        return [" ".join(text.split()) for _, text in articles(stream)]


def test_a_page_is_its_last_revision(tmp_path):
    assert texts(tmp_path, ["old", "newer", "last"], [], ["blanked", ""], ["only"]) == ["last", "only"]


def test_galleries_and_switches_are_no_text(tmp_path):
    markup = (
        '__NOTOC__One <gallery /> two <Gallery mode="packed">\nFile:Sea.jpg|A sea\n</gallery> three __notoc__ '
        "__БЕЗ_ОГЛАВЛЕНИЯ__ __init__ <gallery>Lake.png</gallery>four"
    )
    assert texts(tmp_path, [markup]) == ["One two three __init__ four"]


def test_a_pictures_options_are_no_text(tmp_path):
    markup = "One [[File:a.svg|30 px| center]] [[File:a.png|A sea|upright 1.2]] [[File:a.png|thumb|Route 66]]"
    assert texts(tmp_path, [markup]) == ["One A sea Route 66"]
