"""Every value that the public tools gave on the real vectors."""

import json

import pytest

import isocore


@pytest.fixture(scope="module")
def reference(data):
    return json.loads((data.parent / "reference.json").read_text(encoding="utf-8"))


def test_measures(reference, data, real_space):
    case = reference["measures"]
    target = real_space(f"vectors/{case['target']}")
    result = isocore.measure(real_space("vectors/en"), target, lexicon=data / "lexicons" / case["lexicon"])
    expected = case["from_iso_study"] | case["from_the_papers_formulas"]
    assert {key: getattr(result, key) for key in expected} == pytest.approx(expected, rel=case["relative_tolerance"])


@pytest.mark.parametrize("retrieval", ["nn", "csls"])
@pytest.mark.parametrize("method", ["procrustes", "vecmap"])
@pytest.mark.parametrize("language", ["es", "ja"])
def test_alignment(reference, data, real_space, language, method, retrieval):
    case = reference["alignment"][language]
    lexicons = {role: data / "lexicons" / case[role] for role in ("train", "test")}
    spaces = real_space("vectors/en"), real_space(f"vectors/{language}")
    result = isocore.align(*spaces, method=method, retrieval=retrieval, **lexicons)
    expected = case[method][retrieval] | {"coverage": case["coverage"]}
    tolerance = reference["alignment"]["absolute_tolerance"]
    assert {key: getattr(result, key) for key in expected} == pytest.approx(expected, abs=tolerance)


@pytest.mark.parametrize("method", ["rcsls", "vecmap-self-learning"])
def test_floors(reference, data, real_space, method):
    shared, case = reference["at_least"], reference["at_least"][method]
    result = isocore.align(
        real_space("vectors/en"),
        real_space(f"vectors/{shared['target']}"),
        method=method,
        train=data / "lexicons" / case["train"],
        test=data / "lexicons" / shared["test"],
        retrieval=shared["retrieval"],
        max_words=case.get("max_words", 200_000),
    )
    assert result.p_at_1 >= case["p_at_1"] - shared["absolute_tolerance"]


def test_self_learning_from_25_lines_of_function_words(reference, data, real_space):
    shared, case = reference["at_least"], reference["at_least"]["vecmap-self-learning"]
    result = isocore.align(
        real_space("vectors/en"),
        real_space("vectors/es"),
        method="vecmap-self-learning",
        train=isocore.read_lexicon(data / "lexicons" / case["train"]).pairs[:25],
        test=data / "lexicons" / shared["test"],
        retrieval="csls",
        max_words=case["max_words"],
    )
    assert result.p_at_1 >= case["p_at_1"] - 0.02
