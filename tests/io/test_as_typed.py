import io

import openpyxl
import pytest

from isocore import InputError
from isocore.core.display.numbers import parse_count
from isocore.io.snapshots import find_snapshots
from isocore.io.tables import to_xlsx


def test_a_workbook_opens_whatever_characters_its_words_have():
    forbidden = "".join(map(chr, [*range(9), 11, 12, *range(14, 32), 0xD800, 0xDFFF, 0xFFFE, 0xFFFF]))
    allowed = "a\tb\x7f\x85\ud7ff\ue000\U0001ffff"
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx(["word"], [[forbidden], [allowed]]))).active
    assert [row[0] for row in sheet.values] == ["word", "\ufffd" * len(forbidden), allowed]


def test_a_count_may_have_its_thousands_marked():
    assert {parse_count(text) for text in ("1,500,000", "1 500 000", "1\u202f500\u202f000", "1'500'000")} == {1_500_000}
    for unclear in ("1,5M", "1,500k", "1,50", "0,500", "100,000 200"):
        with pytest.raises(InputError, match="not a count"):
            parse_count(unclear)


def test_a_table_of_snapshots_may_have_its_thousands_marked(tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.vec").touch()
    (tmp_path / "tokens.csv").write_text('a.vec,"12,500"\nb.vec,100,000\nc.vec,900000,300\n', encoding="utf-8")
    assert list(find_snapshots(tmp_path)[1]) == [12_500, 100_000, 900_000]
