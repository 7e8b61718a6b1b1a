"""The small files that users of other tools have reported, each with its right result."""

import json
import re

import numpy as np
import pytest

import isocore
from tests.support import FIXTURES

CASES = {
    f"{folder}/{name}": case
    for folder in ("inputs", "more-inputs")
    for name, case in json.loads((FIXTURES / folder / "expected.json").read_text(encoding="utf-8")).items()
}
REFUSED_BY_NAME = {"more-inputs/cedict.u8": "a CEDICT file", "more-inputs/lingvo.dsl": "a Lingvo DSL file"}
WORDING = {
    "too few numbers": "too few numbers",
    "not finite; training may have diverged": "not finite.*may have diverged",
    "a sparse format": "a sparse format",
    "a web page, probably a failed download": "a web page, probably a failed download",
    "empty": "is empty",
    "not UTF-8; name the encoding": "not UTF-8.*name the encoding",
    "4 promised, 3 read": "4 promised, 3 read",
    "first kept, 1 dropped": "first kept, 1 dropped",
    "header skipped, third column unused": "header and was skipped.*unused: column 3",
    "line 2 is ambiguous and was skipped": "Line 2 was ambiguous and skipped",
    "damaged: NUL bytes": "damaged.*NUL bytes",
    "the workbook is damaged": "the workbook is damaged",
    "1 word is cut inside a letter and was skipped": "cut inside a letter were skipped: 1",
    "line 3 has a blank for its word and was skipped": "blank for a word.*1, the first at line 3",
    "line 1 names the columns and was skipped": "Line 1 names the columns",
    "columns 3 and 4 name the languages; 1 row was turned round": "3 and 4 name the languages. Line 3 was turned round",
    "columns 1 and 5 were read": "Columns 1 and 5 were read",
    "columns 3 and 4 were read": "Columns 3 and 4 were read",
    "header skipped": "header and was skipped",
    "1 cell listed several words": "several words.*: 1",
    "markup was removed": "markup, which was removed",
    "every word was in quotation marks": "Every word was in quotation marks",
}


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    case = CASES[name]
    read = isocore.read_space if case["kind"] == "space" else isocore.read_lexicon
    path = FIXTURES / name
    if "refused" in case or name in REFUSED_BY_NAME:
        place = f"{path.name}, line {case['line']}" if "line" in case else path.name
        with pytest.raises(
            isocore.InputError, match=f"^{place}: .*{REFUSED_BY_NAME.get(name) or WORDING[case['refused']]}"
        ):
            read(path)
        return
    result = read(path)
    if path.name == "packed.xlsx.gz":  # expected.json lists only the first four of the twelve pairs under its header
        assert (len(result), [list(pair) for pair in result.pairs[:4]]) == (12, case["pairs"])
        return
    if case["kind"] == "space":
        assert list(result.words) == case["words"]
        np.testing.assert_allclose(result.vectors, case["vectors"], rtol=1e-6)
    else:
        assert [list(pair) for pair in result.pairs] == case["pairs"]
    unasked = "The rows have no words.*" if path.name == "numbers-only.tsv" else ""
    assert re.fullmatch(
        f".*{WORDING[case['note'].partition(' (')[0]]}.*" if "note" in case else unasked, " ".join(result.notes)
    )
