import bz2
import gzip
import io
import lzma
import pickle
import zipfile

import numpy as np
import pytest

from isocore import InputError, Space, read_space
from isocore.io.vectors import text
from tests.support import AWKWARD_WORDS, clustered, write_corpus, write_vec

SPACE = Space.from_array(clustered(60, 5), [*AWKWARD_WORDS, "niño", "水", *(f"w{n}" for n in range(47, 0, -1))])


def zipped(data):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("__MACOSX/._inner.vec", b"\0")
        archive.writestr("inner.vec", data)
    return buffer.getvalue()


def word2vec_binary(path):
    from gensim.models import KeyedVectors

    model = KeyedVectors(SPACE.dimension)
    model.add_vectors(list(SPACE.words), SPACE.vectors)
    model.save_word2vec_format(str(path), binary=True)


def array(path, vectors=SPACE.vectors):
    with path.open("wb") as file:
        np.save(file, vectors)
    path.with_name("space.labels.txt").write_text("\r\n".join(SPACE.words) + "\r\n\r\n", encoding="utf-8-sig")


WRITERS = {
    "text": lambda path: write_vec(path, SPACE),
    "ours": lambda path: text.write(path, SPACE.words, SPACE.vectors),
    "glove": lambda path: path.write_bytes(write_vec(path, SPACE).read_bytes().partition(b"\n")[2]),
    "tabs": lambda path: path.write_bytes(write_vec(path, SPACE).read_bytes().replace(b" ", b"\t")),
    "wide gaps": lambda path: path.write_bytes(
        write_vec(path, SPACE).read_bytes().replace(b" ", b"  ").replace(b"\n", b"\n ")
    ),
    "binary": word2vec_binary,
    "npy": array,
    "npy by column": lambda path: array(path, np.asfortranarray(SPACE.vectors, dtype=">f8")),
}
PACKERS = {"plain": bytes, "gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zip": zipped}


@pytest.mark.parametrize("packer", PACKERS)
@pytest.mark.parametrize("writer", WRITERS)
def test_every_format_in_every_archive(tmp_path, writer, packer):
    WRITERS[writer](path := tmp_path / "space.data")
    path.write_bytes(PACKERS[packer](path.read_bytes()))
    for count in (200_000, 7):
        space = read_space(path, max_words=count)
        assert space.words == SPACE.words[:count]
        np.testing.assert_allclose(space.vectors, SPACE.vectors[:count], rtol=1e-6)
        assert space.vectors.dtype == np.float32


@pytest.mark.parametrize("packer", PACKERS)
@pytest.mark.parametrize("writer", ["text", "binary", "npy"])
def test_damage_never_gives_a_traceback(tmp_path, writer, packer):
    WRITERS[writer](path := tmp_path / "space.bin")
    whole, random = PACKERS[packer](path.read_bytes()), np.random.default_rng(0)
    refused = 0
    for cut, flip in random.integers(len(whole), size=(30, 2)):
        for damaged in (whole[:cut], whole[:flip] + bytes([whole[flip] ^ 0x55]) + whole[flip + 1 :]):
            path.write_bytes(damaged)
            try:
                read_space(path)
            except InputError as error:
                refused += "space." in str(error)
    assert refused >= 20


def test_reading_stops_at_max_words(tmp_path):
    many = Space.from_array(clustered(20_000, 5))
    packed = gzip.compress(write_vec(tmp_path / "a.vec", many).read_bytes())
    (path := tmp_path / "a.vec.gz").write_bytes(packed[: len(packed) // 2])
    assert read_space(path, max_words=100).notes == ("Read the first 100 of 20,000 words.",)
    with pytest.raises(InputError, match="cut short"):
        read_space(path)


@pytest.mark.parametrize("ngrams", [{"minn": 2, "maxn": 4}, {"minn": 0, "maxn": 0}])
def test_a_fasttext_model_gives_the_librarys_vectors(tmp_path, ngrams):
    import fasttext

    corpus = write_corpus(tmp_path / "corpus.txt", 300, prefix="é水")
    model = fasttext.train_unsupervised(str(corpus), dim=6, epoch=1, bucket=500, thread=1, verbose=0, **ngrams)
    model.save_model(str(path := tmp_path / "model.bin"))
    space, matrix = read_space(path, max_words=40), model.get_input_matrix()
    assert list(space.words) == model.words[:40]
    assert "</s>" in space.words
    np.testing.assert_allclose(
        space.vectors, [matrix[model.get_subwords(w)[1]].mean(axis=0) for w in space.words], atol=1e-6
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"2 2\na 1 2\nb 1 2 3\n", 'line 3: too many numbers: expected 2 after "b", found 3'),
        (b"a 1 2\n\nb 1 x\n", 'line 3: "x", among the numbers of "b", is not a number'),
        (b"a 1 2\nb 1 1e39\n", "line 2: .*too large"),
        (b"a 0,5 0,25\n", "line 1: .*decimal commas"),
        (b"a,0.5,0.25\nb,1,2\nc,1,x\nd,1,2\n", 'line 3: "x", among the numbers of "c"'),
        (b"sun sol\n", "line 1: .*Is this a vector file"),
        (b"5 99999\n", "line 1: 99,999 dimensions"),
        (b"a " + b"1 " * 600_000, "line 1: longer than the limit"),
        ("a 1 2\n".encode("utf-16"), "line 1: not UTF-8"),
        (pickle.dumps({"a": [1.0]}), "pickle"),
    ],
    ids=range(10),
)
def test_a_fault_names_file_line_and_cause(tmp_path, content, message):
    (path := tmp_path / "bad.vec").write_bytes(content)
    with pytest.raises(InputError, match=f"^bad.vec.*{message}"):
        read_space(path)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_a_named_encoding(tmp_path, encoding):
    (path := tmp_path / "a.vec").write_text("1 2\nniño 1 2\n", encoding=encoding)
    assert read_space(path, encoding=encoding).words == ("niño",)


def test_an_array_needs_fitting_labels_and_plain_numbers(tmp_path):
    np.save(path := tmp_path / "a.npy", np.ones((3, 2)))
    with pytest.raises(InputError, match=r"Put a\.labels\.txt beside it"):
        read_space(path)
    (labels := tmp_path / "names").write_text("one sentence\nanother\n", encoding="utf-8")
    with pytest.raises(InputError, match="2 labels for the 3 rows"):
        read_space(path, labels=labels)
    np.save(path, np.ones((2, 2)))
    space = read_space(path, labels=labels)
    assert (space.words, space.frequency_ordered) == (("one sentence", "another"), False)
    np.save(path, np.array([[{}], [{}]], dtype=object))
    with pytest.raises(InputError, match="never unpickled"):
        read_space(path, labels=labels)


def test_alphabetical_rows_are_not_taken_for_frequency_order(tmp_path):
    assert read_space(write_vec(tmp_path / "a.vec", SPACE)).frequency_ordered
    assert not read_space(
        write_vec(tmp_path / "b.vec", Space.from_array(SPACE.vectors, sorted(SPACE.words)))
    ).frequency_ordered


@pytest.mark.parametrize(("order", "by_frequency"), [("dictionary", False), ("frequency", True), ("with ties", True)])
def test_dictionary_order_is_not_frequency_order(tmp_path, workspace, order, by_frequency):
    words = list(workspace.space("demo/es").words[:3000])
    unaccented = str.maketrans("áéíóúüñ", "aeiouun")
    ordered = {
        "dictionary": sorted(words, key=lambda word: word.translate(unaccented)),
        "with ties": words[:500] + sorted(words[500:1200]) + sorted(words[1200:]),
    }.get(order, words)
    space = read_space(write_vec(tmp_path / "a.vec", Space.from_array(clustered(3000, 2), ordered)))
    assert (space.frequency_ordered, bool(space.notes)) == (by_frequency, not by_frequency)
