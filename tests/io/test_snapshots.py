import pytest

from isocore import InputError
from isocore.io.snapshots import find_snapshots


def found(folder, names, axis=None):
    for name in names.split():
        (folder / name).touch()
    axis, files = find_snapshots(folder, axis)
    return axis, [(position, member.path.name) for position, member in files.items()]


@pytest.mark.parametrize("name", ["run1.100k.vec", "es-1e6.vec", "es-2_500.vec", "es-1,5M.vec", "last.vec"])
def test_an_unclear_position_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="place in the series is not known"):
        found(tmp_path, name)


@pytest.mark.parametrize(
    ("names", "axis", "positions"),
    [
        ("es2_100k.vec es2-1.5M.vec.gz README.md", "tokens", [100_000, 1_500_000]),
        ("es-1500.vec es-2000.vec", "tokens", [1500, 2000]),
        ("player-1k.vec player-2k.vec", "tokens", [1000, 2000]),
        ("layer-0.npy bert.layer_2.npy Layer10.npy labels.txt layer-0.txt", "layer", [0, 2, 10]),
        ("coha-1890s.vec 1990.vec news_2000.vec", "year", [1890, 1990, 2000]),
        ("1900-w.npy 1990-w.npy 1900-vocab.pkl 1900-c.npy 1990-u.npy 1990-s.npy", "year", [1900, 1990]),
        ("step0.vec checkpoint-2000.vec step-143k.vec", "step", [0, 2000, 143_000]),
    ],
)
def test_the_names_give_the_axis_and_the_order(tmp_path, names, axis, positions):
    assert found(tmp_path, names) == (axis, list(zip(positions, names.split(), strict=False)))


def test_the_axis_can_be_named_or_have_a_table(tmp_path):
    assert found(tmp_path, "h-0.vec h-1.vec", "layer") == ("layer", [(0, "h-0.vec"), (1, "h-1.vec")])
    with pytest.raises(InputError, match='no axis "layers"'):
        find_snapshots(tmp_path, "layers")
    (tmp_path / "year.csv").write_text("h-1.vec,800\n", encoding="utf-8")
    assert found(tmp_path, "") == ("year", [(800, "h-1.vec")])
    (tmp_path / "tokens.csv").write_text("file;tokens\nlast.vec;2M\n", encoding="utf-8")
    assert found(tmp_path, "last.vec") == ("tokens", [(2_000_000, "last.vec")])


def test_a_table_may_have_titles_and_either_order_but_no_row_without_a_file(tmp_path):
    (table := tmp_path / "tokens.csv").write_text("My run,,\ntokens,,file\n2M,,last.vec\n", encoding="utf-8")
    assert found(tmp_path, "last.vec") == ("tokens", [(2_000_000, "last.vec")])
    for row in ("Total,3M", "3M,lost.vec", "3M"):
        table.write_text(f"last.vec,2M\n{row}\n", encoding="utf-8")
        with pytest.raises(InputError, match="line 2: expected a file"):
            find_snapshots(tmp_path)
