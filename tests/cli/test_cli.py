import json
import sys

import pytest

from isocore.cli.main import main
from tests.support import awkward_space, rotated_pair, write_corpus, write_lexicon, write_vec


@pytest.fixture
def isocore(tmp_path, monkeypatch, capsys):
    """Run a command in a folder with two spaces and a lexicon; return its exit code, output and errors."""
    source, target, lexicon = rotated_pair()
    (
        write_vec(tmp_path / "a.vec", source),
        write_vec(tmp_path / "b.vec", target),
        write_lexicon(tmp_path / "p.tsv", lexicon.pairs),
    )
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["isocore", *line.split()])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run


def test_measure(isocore, tmp_path):
    code, out, _ = isocore("measure a.vec b.vec --lexicon p.tsv --json --set gh_words=50 --normalize unit")
    report = json.loads(out)
    assert code == 0
    assert [report[key] for key in ("evs", "evs_smallest", "gh", "rsim", "rsim_sorted")] == pytest.approx(
        [0, 0, 0, 1, 1], abs=1e-4
    )
    assert (report["settings"]["normalize"], report["gh_words"], report["gh_h1"]) == ("unit", 50, None)
    (tmp_path / "w.txt").write_text("\n".join(f"s{n}" for n in range(20)), encoding="utf-8")
    assert "EVS on 20 words" in isocore("measure a.vec b.vec --lexicon p.tsv --words w.txt")[1]


def test_align(isocore):
    report = json.loads(
        isocore("align a.vec b.vec --method vecmap --lexicon p.tsv --retrieval csls --json --out map")[1]
    )
    assert min(report[key] for key in ("p_at_1", "p_at_5", "p_at_10", "mrr", "mrr_per_pair", "coverage")) > 0.95
    assert (report["settings"]["method"], report["settings"]["retrieval"], report["folds"]) == ("vecmap", "csls", 5)
    assert json.loads(isocore("align a.vec b.vec --train p.tsv --json")[1])["p_at_1"] is None
    assert isocore("align a.vec b.vec --lexicon p.tsv --out map")[0] == 2
    assert "95% interval" in isocore("align a.vec b.vec --lexicon p.tsv --out map --overwrite")[1]


def test_check(isocore, tmp_path):
    code, out, _ = isocore("check a.vec b.vec p.tsv --lexicon p.tsv --json --table t.csv --report r.html")
    read, unread = json.loads(out)["pairs"]
    assert (code, read["verdict"], unread["verdict"]) == (0, "aligns", None)
    assert {tuple(finding) for finding in read["reasons"] + read["advice"]} == {("code", "text")}
    assert "p.tsv, line 1" in (tmp_path / "t.csv").read_text("utf-8")
    assert [own["name"] for own in json.loads(out)["provenance"]["inputs"]] == ["a", "b", "p"]
    assert isocore("check a.vec b.vec --lexicon p.tsv --report r.html")[0] == 2
    assert "a with b: aligns" in isocore("check a.vec b.vec --lexicon p.tsv --no-remedies")[1]


def test_compare(isocore, tmp_path):
    line = "compare a.vec b.vec p.tsv --lexicon p.tsv --method procrustes --method vecmap --table t.tex"
    code, out, _ = isocore(f"{line} --json")
    scored = [pair for pair in json.loads(out)["pairs"] if pair["p_at_1"]]
    assert (code, [pair["method"] for pair in scored]) == (0, ["procrustes", "vecmap"])
    assert min(min(pair["p_at_1"], pair["rsim"]) for pair in scored) > 0.95
    assert "p.tsv, line 1" in out
    assert "\\caption" in (tmp_path / "t.tex").read_text("utf-8")
    assert isocore(line)[0] == 2


def test_changes(isocore, tmp_path):
    code, out, _ = isocore("changes demo/novels-a demo/en --control demo/novels-a demo/novels-b --json --out c.csv")
    first = json.loads(out)["words"][0]
    assert (code, first["significant"], "control does not match" in out) == (0, False, True)
    assert (tmp_path / "c.csv").read_text("utf-8").splitlines()[1].startswith(f"{first['word']},")
    code, _, errors = isocore("changes a.vec b.vec")
    assert (code, "share 0 words" in errors) == (2, True)


def test_fetch_a_model(isocore, model):
    assert isocore(f"fetch --model {model('sentence-transformers/all-MiniLM-L6-v2')} --max-words 80")[0] == 0
    assert json.loads(isocore("inspect all-MiniLM-L6-v2 --json")[1])["words"] == 80


def test_fetch(isocore, tmp_path, mirror):
    assert "Quechua" in isocore("fetch --list")[1]
    code, _, errors = isocore("fetch Quechua")
    assert (code, "404" in errors) == (1, True)
    mirror.files["/fasttext/vectors-wiki/wiki.qu.vec"] = (tmp_path / "a.vec").read_bytes()
    assert "wiki.qu" in isocore("fetch Quechua --max-words 50")[1]
    assert json.loads(isocore("inspect wiki.qu --json")[1])["words"] == 50


def test_inspect_shows_words_as_text(isocore, tmp_path):
    write_vec(tmp_path / "[red].vec", awkward_space())
    (tmp_path / "c.vec").write_text("\x1b[2Ja 1 2\nb 2 1\n", encoding="utf-8")
    assert "[red]: 120 words, 8 dimensions\nFirst words: </s> $x$ ![x](x.png)" in isocore("inspect [red].vec")[1]
    assert "\\x1b[2Ja b" in isocore("inspect c.vec")[1]
    assert json.loads(isocore("inspect demo/es --max-words 99 --json")[1])["words"] == 99


def test_train_and_study(isocore, tmp_path):
    write_corpus(tmp_path / "c.txt")
    report = json.loads(
        isocore("train c.txt --algorithm cbow --out run --dim 8 --epochs 2 --min-count 2 --snapshots 10k --json")[1]
    )
    assert [snapshot["tokens"] for snapshot in report["snapshots"]] == [10_000]
    assert json.loads(isocore(f"inspect {report['final']} --json")[1])["dimension"] == 8
    assert "mine/final" in isocore("train c.txt --algorithm ppmi-svd --name mine --dim 8 --epochs 2")[1]
    spec = 'study = "same-language"\nsource.space = "mine/final"\ntarget.snapshots = "run"\n'
    (tmp_path / "s.toml").write_text(spec, encoding="utf-8-sig", newline="\r\n")
    assert isocore("study s.toml --dry-run")[1].count("to do") == 4
    assert "4 cells computed" in isocore("study s.toml --out study --workers 1")[1]
    assert "0 cells computed, 4 done before" in isocore("study s.toml --out study")[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("measure a.vec c.vec", "c.vec: no such file"),
        ("measure a.vec p.tsv", "p.tsv, line 1"),
        ("measure a.vec b.vec --only evz", 'Did you mean "evs"'),
        ("measure a.vec b.vec --normalize l2", "unit-center-unit"),
        ("measure a.vec b.vec --max-words 0", "--max-words must be"),
        ("measure a.vec b.vec --max-words 2", "at least 4"),
        ("measure a.vec b.vec --encoding klingon", "not a known encoding"),
        ("measure a.vec b.vec --seed -1", "seed must be"),
        ("align a.vec b.vec", "needs seed pairs"),
        ("align a.vec b.vec --lexicon p.tsv --test p.tsv", "not both"),
        ("align a.vec b.vec --train p.tsv --test p.tsv", "--keep-leakage"),
        ("align a.vec b.vec --method vecmap-identical", "spell no word alike"),
        ("align a.vec b.vec --lexicon p.tsv --method rcsls --set rat=1", 'no setting "rat"'),
        ("align a.vec b.vec --lexicon p.tsv --method rcsls --set rate=nan", '"rate"'),
        ("align a.vec b.vec --lexicon p.tsv --set rate", "KEY=VALUE"),
        ("align a.vec b.vec --lexicon p.tsv --preset fast", 'preset "fast"'),
        ("train a.vec", "--out"),
        ("study a.vec --out x", "not valid TOML"),
        ("mesure", "No such command"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(isocore, line, cause):
    code, out, errors = isocore(line)
    assert (code, out) == (2, "")
    assert cause in errors


def test_any_other_failure_exits_with_1(isocore):
    code, _, errors = isocore("align a.vec b.vec --lexicon p.tsv --out a.vec/inside")
    assert code == 1
    assert "Traceback" not in errors


def test_library(isocore, workspace):
    source, _, lexicon = rotated_pair()
    workspace.add_space(source, "mine"), workspace.add_lexicon(lexicon, "mine")
    code, _, error = isocore("library delete mine")
    assert code == 2
    assert "is a space and a lexicon. Say which with --kind" in error
    for line in ("rename mine ours --kind space", "delete mine", "delete ours", "restore ours"):
        assert isocore(f"library {line}")[0] == 0
    assert [list(entry.values()) for entry in json.loads(isocore("library list --json")[1])["entries"]] == [
        ["ours", "space", "400 words", "whole"],
        ["mine", "lexicon", "400 pairs", "deleted"],
    ]


@pytest.mark.parametrize("command", ["align", "measure", "check --no-remedies"])
def test_columns_are_chosen_wherever_a_lexicon_is_given(isocore, tmp_path, command):
    rows = "".join(f"t{(n * 7) % 400}\tt{n}\ts{n}\n" for n in range(400))
    (tmp_path / "wide.tsv").write_text(rows, encoding="utf-8")
    report = json.loads(isocore(f"{command} a.vec b.vec --lexicon wide.tsv --columns 3,2 --json")[1])
    scores = report.get("pairs", [report])[0]
    assert scores.get("p_at_1", scores.get("rsim")) == pytest.approx(1, abs=1e-3)


def test_a_toolbox_files_markers_are_chosen_as_columns(isocore, tmp_path):
    (tmp_path / "words.db").write_text("".join(f"\\w t{n}\n\\g to s{n}\n\n" for n in range(400)), encoding="utf-8")
    assert json.loads(isocore("align a.vec b.vec --lexicon words.db --columns g,w --json")[1])["p_at_1"] == 1


def test_dictionary(isocore, tmp_path):
    write_lexicon(tmp_path / "seeds.tsv", rotated_pair()[2].pairs[:200])
    write_lexicon(tmp_path / "t.tsv", rotated_pair()[2].pairs[200:])
    code, out, _ = isocore("dictionary a.vec b.vec --train seeds.tsv --out d.csv --json")
    report = json.loads(out)
    assert (code, report["usable"], report["scored_on"]) == (0, True, "held-out seeds")
    assert min(report[key] for key in ("p_at_1", "p_at_10", "mrr", "baseline_p_at_1")) > 0.95
    assert [own["name"] for own in report["provenance"]["inputs"]] == ["a", "b", "seeds"]
    assert (tmp_path / "d.csv").read_text("utf-8-sig").startswith("source,target,rank,probability,status,map")
    (tmp_path / "one.txt").write_text("s1 s2\n", encoding="utf-8")
    for flags, cause in (("--documents one.txt p.tsv", "has 1 lines"), ("--out d.txt", "name must end in .csv")):
        code, _, error = isocore(f"dictionary a.vec b.vec {flags}")
        assert (code, cause in error) == (2, True)
    assert "right for 100% of the" in isocore("align a.vec b.vec --train seeds.tsv --test t.tsv --out m")[1]
