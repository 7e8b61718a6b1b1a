"""The small files that users of other tools have reported, each with its right result."""

import json
import re

import numpy as np
import pytest

import isocore
from tests.support import FIXTURES

CASES = json.loads((FIXTURES / "inputs" / "expected.json").read_text(encoding="utf-8"))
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
}


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    case = CASES[name]
    read = isocore.read_space if case["kind"] == "space" else isocore.read_lexicon
    if "refused" in case:
        place = f"{name}, line {case['line']}" if "line" in case else name
        with pytest.raises(isocore.InputError, match=f"^{place}: .*{WORDING[case['refused']]}"):
            read(FIXTURES / "inputs" / name)
        return
    result = read(FIXTURES / "inputs" / name)
    if case["kind"] == "space":
        assert list(result.words) == case["words"]
        np.testing.assert_allclose(result.vectors, case["vectors"], rtol=1e-6)
    else:
        assert [list(pair) for pair in result.pairs] == case["pairs"]
    assert re.fullmatch(f".*{WORDING[case['note']]}.*" if "note" in case else "", " ".join(result.notes))
