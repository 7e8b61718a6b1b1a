"""Seeded random files: what is written is read back, and a damaged file is read or refused, never a crash."""

import contextlib
import csv
import gzip
import io
import struct
import unicodedata

import numpy as np
import pytest

import isocore
from isocore import InputError
from isocore.io.tables import to_csv
from isocore.io.vectors import text

LETTERS = list("abñzЖ語ক্ষ😀'\"#=+-.,;0159<>&\\/\u00a0\u2028\x85")
SEEDS = range(25)


def random_words(random, count, letters=LETTERS):
    words = ("w" + "".join(random.choice(letters, random.integers(0, 6))) + "x" for _ in range(count))
    return list(dict.fromkeys(unicodedata.normalize("NFC", word) for word in words))


def random_space(random):
    words = random_words(random, random.integers(2, 40))
    return words, (random.standard_normal((len(words), random.integers(2, 9))) * 10.0 ** random.integers(-8, 8)).astype(
        "f4"
    )


def binary(words, vectors):
    rows = (
        word.encode() + b" " + struct.pack(f"<{len(row)}f", *row) + b"\n"
        for word, row in zip(words, vectors, strict=True)
    )
    return b"%d %d\n" % vectors.shape + b"".join(rows)


@pytest.mark.parametrize("seed", SEEDS)
def test_vectors_survive_however_they_are_saved(tmp_path, seed):
    random = np.random.default_rng(seed)
    words, vectors = random_space(random)
    lines = list(text.encode(words, vectors))
    forms = [b"".join(lines), b"".join(lines[1:]), b"\xef\xbb\xbf" + b"".join(lines).replace(b"\n", b" \r\n\r\n")]
    for content in (*forms, gzip.compress(forms[0]), binary(words, vectors)):
        (path := tmp_path / "space.vec").write_bytes(content)
        space = isocore.read_space(path, count := int(random.integers(1, 50)))
        assert list(space.words) == words[:count]
        np.testing.assert_allclose(space.vectors, vectors[:count], rtol=1e-6)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("separator", "\t,;")
def test_a_lexicon_survives_a_spreadsheet(tmp_path, seed, separator):
    random = np.random.default_rng(seed)
    pairs = list(zip(*(random_words(random, 30, [*LETTERS, " "]) for _ in range(2)), strict=False))
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator, quoting=csv.QUOTE_ALL).writerows([("English", "Quechua"), *pairs])
    (path := tmp_path / "pairs.csv").write_bytes(buffer.getvalue().encode("utf-8-sig"))
    assert list(isocore.read_lexicon(path).pairs) == pairs


@pytest.mark.parametrize("seed", SEEDS)
def test_no_exported_cell_is_a_formula_and_none_is_lost(seed):
    cells = [word[1:] for word in random_words(np.random.default_rng(seed), 30, list('=+-@\t\r\n",a'))]
    (read,) = csv.reader(io.StringIO(to_csv(cells, []).decode("utf-8-sig"), newline=""))
    assert not any(cell[0] in "=+-@\t\r" for cell in read)
    assert [cell.removeprefix("'") for cell in read] == cells


@pytest.mark.parametrize("seed", SEEDS)
def test_damage_gives_a_result_or_a_message(tmp_path, seed):
    random = np.random.default_rng(seed)
    words, vectors = random_space(random)
    plain = b"".join(text.encode(words, vectors))
    for content in (plain, gzip.compress(plain), binary(words, vectors)) * 4:
        damaged = np.frombuffer(content, np.uint8)[: random.integers(1, 2 * len(content))].copy()
        damaged[random.integers(len(damaged), size=3)] = random.integers(256, size=3)
        (path := tmp_path / "damaged").write_bytes(damaged.tobytes())
        with contextlib.suppress(InputError):
            assert np.isfinite(isocore.read_space(path).vectors).all()
        with contextlib.suppress(InputError):
            assert all(all(pair) for pair in isocore.read_lexicon(path).pairs)


@pytest.mark.parametrize(("line", "message"), [(b"\n", "blank lines in a row"), (b"a 1 2\n", "repeated words")])
def test_an_archive_of_nothing_is_refused_before_its_end(tmp_path, line, message):
    (path := tmp_path / "bomb.vec.gz").write_bytes(gzip.compress(b"a 1 2\n" + line * 1_200_000)[:-20])
    with pytest.raises(InputError, match=message):
        isocore.read_space(path)


def test_a_cell_with_line_breaks_does_not_break_its_row(tmp_path):
    content = 'dog\tperro\t"see\n\nalso ""can"""\n"ice\ncream"\thelado\t"a\nb"\nsay\t"\n"\tcomilla\n'
    (path := tmp_path / "pairs.tsv").write_text(content, encoding="utf-8")
    assert isocore.read_lexicon(path).pairs == (
        ("dog", "perro"),
        ("ice cream", "helado"),
        ("say", '"'),
        ('"', "comilla"),
    )
