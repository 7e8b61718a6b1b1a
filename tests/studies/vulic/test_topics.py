import json
from collections import Counter

import numpy as np
import pytest

import isocore
from isocore import InputError, plots
from isocore.api.study import open_study
from isocore.studies.tables.topics import TopicTable
from isocore.studies.vulic.published import CONDITIONS
from isocore.studies.vulic.topic_gaps import resampled_means
from isocore.text.lemmas import by_morfessor
from isocore.text.sampling import within_budgets
from isocore.workspace import entries
from isocore.workspace.snapshots import snapshots_in
from tests.support import write_corpus, write_lexicon

LANGUAGES = [
    {"name": "Rich", "corpus": "rich.conllu", "train": "rich.train", "test": "rich.test"},
    {"name": "Poor", "corpus": "poor.jsonl", "train": "poor.train", "test": "poor.test"},
]
SPEC = {
    "study": "topic-control",
    "source": {"corpus": "a.txt"},
    "training": {"algorithm": "sgns", "settings": {"dim": 12, "subsample": 0, "min_count": 2}},
    "seeds": [0],
    "comparisons": [{"languages": LANGUAGES, "titles": "titles.tsv"}],
}


@pytest.fixture
def folder(tmp_path):
    """Rich has 40 documents and two endings for each lemma. Poor has ten of them, each half as long."""
    write_corpus(tmp_path / "a.txt", prefix="a")
    rich = write_corpus(tmp_path / "r.txt", 4000, "r", seed=1).read_text("utf-8").splitlines()
    with (tmp_path / "rich.conllu").open("w", encoding="utf-8") as file:
        for number, line in enumerate(rich):
            file.write(f"# newdoc id = Rich page {number // 100}\n" * (number % 100 == 0))
            for place, lemma in enumerate(line.split(), 1):
                file.write(f"{place}\t{lemma}{'xy'[place % 2]}\t{lemma}" + "\t_" * 7 + "\n")
            file.write("\n")
    poor = write_corpus(tmp_path / "p.txt", 500, "p", seed=2).read_text("utf-8").splitlines()
    documents = (json.dumps({"id": f"p{n}", "text": "\n".join(poor[n::10])}) + "\n" for n in range(10))
    (tmp_path / "poor.jsonl").write_text("".join(documents), encoding="utf-8")
    write_lexicon(tmp_path / "titles.tsv", [(f"Rich_page_{n}", f"p{n}") for n in range(10)])
    for name, spelling in (("rich", "r{}x"), ("poor", "p{}")):
        pairs = [(f"a{n}", spelling.format(n)) for n in range(200)]
        write_lexicon(tmp_path / f"{name}.test", pairs[::4]), write_lexicon(tmp_path / f"{name}.train", pairs)
    return tmp_path


def test_the_four_conditions(folder):
    result = isocore.study(SPEC, out=folder / "out", data=folder, workers=1)
    scores = result.table[result.table["measure"] == "mrr_fixed_test"].set_index(["language", "condition"])
    assert {scores["tokens"][name][own] for name in ("Rich", "Poor") for own in CONDITIONS[1:]} == {4900}
    assert scores["tokens"]["Rich"]["Full"] > 39_000
    assert scores["lemmatizer"].dropna().tolist() == ["conllu", "morfessor"]
    assert result.table["seed_pairs"].nunique() == 1

    words = {item.name: set(entries.open_space(item).words) for item in snapshots_in(result.folder)}
    assert {"r0x", "r0y"} <= words["1-Rich-matched0"]
    assert {"r0", "r0x"} & words["1-Rich-lemmatised0"] == {"r0"}
    assert scores["value"]["Rich"][CONDITIONS[-1]] > 0.5  # so the lexicon was lemmatised too

    (table,) = TopicTable.all_in(result.table, "mrr_fixed_test")
    gaps = table.estimates("gap")
    assert gaps["Random sample"].high < 0  # with equal text, Rich pays for its endings
    assert table.readings()[:2] == [
        "Poor is ahead beyond noise in these conditions: random sample; topic-matched sample.",
        "The gap is noise in these conditions: full; topic-matched, lemmatised.",
    ]
    assert list(plots.topic_gaps(result, score=table.score).data[2].y) == [gap.value for gap in gaps.values()]

    spaces = {item.name: entries.open_space(item) for item in snapshots_in(result.folder)}
    train, test = (isocore.read_lexicon(folder / f"poor.{part}") for part in ("train", "test"))
    options = {"train": train, "test": test, "method": "vecmap", "seed_pairs": result.table["seed_pairs"][0]}
    aligned = isocore.align(spaces["1-source"], spaces["1-Poor-full0"], **options)
    assert TopicTable.all_in(result.table)[0].estimates("mrr", "Poor")["Full"].value == pytest.approx(
        aligned.mrr_per_pair
    )

    write_lexicon(folder / "poor.test", [(f"a{n}", f"p{n}") for n in range(0, 80, 4)])
    (table,) = TopicTable.all_in(isocore.study(SPEC, out=folder / "out", data=folder, workers=1).table)
    assert (
        {row["MRR per pair, Poor"] for row in table.rows()}
        == {row["Gap"] for row in table.rows()}
        == {"too few test words"}
    )


@pytest.mark.parametrize(
    ("comparison", "message"),
    [
        ({"languages": LANGUAGES}, "No document of rich.conllu and poor.jsonl is matched"),
        ({"languages": [LANGUAGES[0], LANGUAGES[1] | {"lemmatizer": "conllu"}]}, "not CoNLL-U with lemmas"),
        ({"languages": [LANGUAGES[0], LANGUAGES[1] | {"lemmatizer": "simplemma", "code": "qu"}]}, "Use morfessor"),
    ],
)
def test_a_bad_comparison_is_refused_with_its_cause(folder, comparison, message):
    with pytest.raises(InputError, match=message):
        isocore.study(SPEC | {"comparisons": [comparison]}, out=folder / "out", data=folder, workers=1)


def test_a_matched_sample_takes_each_documents_budget():
    documents = [(name, [[name] * 7 for _ in range(10)]) for name in "abca"]
    sample = within_budgets(documents, {"a": 100, "b": 10}, seed=0)
    assert Counter(word for sentence in sample for word in sentence) == {"a": 100, "b": 10}


def test_morfessor_cuts_endings_and_repeats_itself():
    stems = ["wasikuna", "runasimi", "llaqtama", "qhapaqti", "michiqpa", "yachayni", "puriqchi", "takiqsu"]
    words = [stem + ending for stem in stems for ending in ("", "ta", "man", "pi", "wan", "manta")]
    table = by_morfessor(words[:-1], words[-1:])
    assert set(table.values()) == set(stems)
    assert by_morfessor(words[:-1], words[-1:]) == table


def test_a_gap_is_resampled_in_pairs():
    hard_and_easy = np.random.default_rng(0).random(200)
    values = np.stack([hard_and_easy + 0.01, hard_and_easy]).reshape(2, 1, 1, 200)
    draws = resampled_means(values, np.ones_like(values))[1:, :, 0]
    assert draws[:, 1].std() == pytest.approx(hard_and_easy.std() / 200**0.5, rel=0.1)
    assert draws[:, 0] - draws[:, 1] == pytest.approx(0.01)


def test_the_recorded_table_scores_only_where_there_are_words_enough(workspace):
    result = open_study(workspace.study_items()["recorded/topics"])
    assert {tuple(table.languages) for table in TopicTable.all_in(result.table)} == {
        ("Spanish", "Basque"),
        ("Spanish", "Galician"),
        ("Bengali", "Tamil"),
    }
    assert (result.table["value"].notna() == (result.table["count"] >= 30)).all()
