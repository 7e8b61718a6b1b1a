import gzip
import time
from itertools import count

import numpy as np
import pytest

import isocore
from isocore import InputError, IsocoreError
from isocore.io.vectors import text
from isocore.io.web import downloads
from isocore.io.web.published import languages_in
from tests.support import rotated_pair

SOURCE, TARGET, LEXICON = rotated_pair()
BODY = b"".join(text.encode(TARGET.words, TARGET.vectors))
PACKED = gzip.compress(BODY)
QUECHUA = "/fasttext/vectors-wiki/wiki.qu.vec"


def test_languages_and_their_dictionaries_are_kept_with_source_and_licence(mirror, workspace):
    mirror.files["/fasttext/vectors-crawl/cc.es.300.vec.gz"] = PACKED
    mirror.files["/fasttext/vectors-crawl/cc.qu.300.vec.gz"] = PACKED
    for part in ("0-5000", "5000-6500"):
        mirror.files[f"/arrival/dictionaries/en-es.{part}.txt"] = b"word palabra\nthe el\n"
    options = {"collection": "common-crawl", "dictionaries_from": "English", "max_words": 150}
    result = isocore.fetch(["SPANISH", "qu"], **options)
    assert [(entry.name, entry.size, entry.licence) for entry in result.entries] == [
        ("cc.es", 150, "CC BY-SA 3.0"),
        ("cc.qu", 150, "CC BY-SA 3.0"),
        ("muse.en-es.train", 2, "CC BY-NC 4.0"),
        ("muse.en-es.test", 2, "CC BY-NC 4.0"),
    ]
    assert result.notes == ("MUSE has no dictionary from English into Quechua.",)
    np.testing.assert_allclose(workspace.space("cc.es").vectors, TARGET.vectors[:150], rtol=1e-6)
    assert workspace.space("cc.es").origin == f"{mirror.address}/fasttext/vectors-crawl/cc.es.300.vec.gz"

    assert "already" in isocore.fetch("es", **options).notes[0]
    assert len(mirror.requests) == 4


def test_an_endless_file_costs_only_its_first_rows(mirror, workspace):
    sent = []

    def endless(request):
        request.send(b"2000000 100\n", 6 * 10**9)
        for row in count():
            sent.append(request.wfile.write(b"w%d%s \n" % (row, b" 0.12345" * 100)))

    mirror.files[QUECHUA] = endless
    shares = []
    isocore.fetch("Quechua", max_words=1000, progress=lambda share, _: shares.append(share))
    assert len(workspace.space("wiki.qu")) == 1000
    assert sum(sent) < 30e6  # the rows, and what the system's buffers hold
    assert shares[-1] == 1


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (None, r"no such file \(404\)"),
        (lambda request: request.send_error(403), r"refuses it \(403\)"),
        (lambda request: request.send_error(503), "answered 503"),
        (b"\n<!DOCTYPE html><title>Log in</title>", "a web page"),
        (b"", "is empty"),
        (lambda request: time.sleep(1), "timed out"),
        (lambda request: (request.send(BODY[:999], len(BODY)), time.sleep(1)), "timed out"),
        (lambda request: request.send(BODY[:20_000], len(BODY)), "connection was cut"),
        (lambda request: request.send(BODY[: BODY.index(b"t200")]), "cut after 200 words"),
        (lambda request: request.send(BODY[: BODY.index(b"t200") + 20]), "cut short"),
        (lambda request: request.send(PACKED[:5000]), "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failed_download_says_why_and_leaves_nothing(mirror, workspace, monkeypatch, answer, message):
    monkeypatch.setattr(downloads, "TIMEOUT_SECONDS", 0.5 if "timed" in message else 30)
    mirror.files[QUECHUA] = answer
    with pytest.raises(IsocoreError, match=f"Could not download .*{message}") as caught:
        isocore.fetch("qu")
    assert not isinstance(caught.value, InputError)
    assert not list(workspace.root.rglob("*.*"))


def test_no_server(mirror):
    mirror.shutdown(), mirror.server_close()
    with pytest.raises(IsocoreError, match="No connection could be made"):
        isocore.fetch("qu")


def test_a_wrong_name_is_refused_before_anything_is_downloaded(mirror):
    with pytest.raises(InputError, match='Did you mean "quechua"'):
        isocore.fetch("en", "Quecha")
    with pytest.raises(InputError, match="no Afar vectors"):
        isocore.fetch("aa", collection="common-crawl")
    assert not mirror.requests
    assert [len(languages_in(name)) for name in ("wikipedia", "common-crawl")] == [294, 158]


def test_japanese_comes_from_common_crawl_unless_wikipedia_is_asked_for(mirror):
    mirror.files["/fasttext/vectors-crawl/cc.ja.300.vec.gz"] = PACKED
    mirror.files |= {f"/fasttext/vectors-wiki/wiki.{code}.vec": BODY for code in ("ja", "en")}
    usual, asked = isocore.fetch("English", "Japanese"), isocore.fetch("ja", collection="wikipedia")
    assert [entry.name for entry in usual.entries + asked.entries] == ["wiki.en", "cc.ja", "wiki.ja"]
    assert all("issue 710" in result.notes[0] for result in (usual, asked))
    assert [own["name"] for own in usual.to_dict()["provenance"]["inputs"]] == ["wiki.en", "cc.ja"]


def test_asking_for_more_words_fetches_them_if_the_file_has_more(mirror, workspace):
    mirror.files[QUECHUA] = BODY
    assert [isocore.fetch("qu", max_words=words).entries[0].size for words in (100, 50, 900, 1000)] == [
        100,
        100,
        400,
        400,
    ]
    assert len(mirror.requests) == 2


MESSAGES = [b"Service unavailable", b"Error 503\n", b"Access denied\nTry later\n", b"rate limit\nplease try again\n"]


def serve_spanish(mirror, dictionary=b"word palabra\nthe el\n"):
    mirror.files["/fasttext/vectors-wiki/wiki.es.vec"] = BODY
    mirror.files |= {f"/arrival/dictionaries/en-es.{part}.txt": dictionary for part in ("0-5000", "5000-6500")}


@pytest.mark.parametrize("message", MESSAGES)
def test_a_message_with_status_200_is_neither_a_dictionary_nor_vectors(mirror, workspace, message):
    serve_spanish(mirror, message)
    mirror.files[QUECHUA] = message
    for language in ("es", "qu"):
        with pytest.raises(IsocoreError, match="Could not download"):
            isocore.fetch(language, dictionaries_from="en")
    assert [*workspace.folder("spaces").items(), *workspace.folder("lexicons").items()] == ["wiki.es"]


def test_a_message_that_was_stored_is_fetched_again_and_anything_on_request(mirror, workspace):
    serve_spanish(mirror)
    workspace.add_lexicon(isocore.Lexicon((("Service", "unavailable"),)), "muse.en-es.train", licence="CC BY-NC 4.0")
    workspace.add_space(isocore.Space(("Error",), np.float32([[503]])), "wiki.es", licence="CC BY-SA 3.0")
    assert [entry.size for entry in isocore.fetch("es", dictionaries_from="en").entries] == [400, 2, 2]
    serve_spanish(mirror, b"a b\nc d\ne f\n")
    assert [entry.size for entry in isocore.fetch("es", dictionaries_from="en", overwrite=True).entries] == [400, 3, 3]
