import numpy as np
import pytest

import isocore
from isocore.api.study import open_study
from isocore.studies import check_spec, read_spec
from isocore.studies.tables.migration import with_current_names
from tests.studies.support import SPEC, curve
from tests.support import ROOT


@pytest.mark.parametrize("name", ["es-size", "es-duration", "en-duration", "en-en-size", "en-en-duration"])
def test_on_the_novels_translation_and_isomorphism_rise(workspace, name):
    result = open_study(workspace.study_items()[f"recorded/{name}"])
    for measure in ("mrr_fixed_test", "rsim_shared"):
        values = curve(result, measure)
        assert values[-3:] == sorted(values[-3:])
        assert values[-1] == max(values) > 1.3 * values[0]


def test_every_shipped_spec_is_valid_and_recorded(workspace):
    specs = list((ROOT / "assets" / "studies").glob("*/spec.toml"))
    assert len(specs) == len(workspace.study_items()) > 0
    for path in specs:
        assert (
            check_spec(read_spec(path)).title
            == workspace.study_items()[f"recorded/{path.parent.name}"].details["title"]
        )


def test_every_recorded_table_names_the_code_that_computed_it(workspace):
    assert not [name for name, item in workspace.study_items().items() if not open_study(item).provenance.get("code")]


def test_the_smallest_recorded_study_comes_out_as_recorded(workspace, tmp_path):
    item = workspace.study_items()["recorded/wikipedia-halves"]
    recorded, again = open_study(item), isocore.study(item.folder / "spec.toml", out=tmp_path / "out", workers=1)
    assert recorded.provenance["inputs"] == again.provenance["inputs"]
    assert recorded.table.drop(columns="value").equals(again.table.drop(columns="value"))
    # One neighbour that rounds the other way on another processor moves EVS, and a word in a small bin.
    steady = (recorded.table["measure"] != "evs") & (recorded.table["bin"] == "all")
    np.testing.assert_allclose(again.table["value"][steady], recorded.table["value"][steady], atol=0.01)


def test_a_table_of_the_first_release_gets_todays_names(run):
    table = run(SPEC | {"study": "corpus-size", "sizes": ["2500"], "seeds": [0]}).table
    names = {"mrr_fixed_test": "mrr", "p_at_1_fixed_test": "p_at_1", "rsim_shared": "rsim"}
    old = table[~table["measure"].isin([*names.values(), "mrr_per_pair"])].replace({"measure": names})
    migrated, expected = (
        own[own["bin"] == "all"].sort_values(["tokens", "measure"])
        for own in (with_current_names(old), table[~table["measure"].isin(["rsim", "mrr_per_pair"])])
    )
    assert migrated["measure"].tolist() == expected["measure"].tolist()
    assert migrated["count"].tolist() == expected["count"].tolist()
    np.testing.assert_allclose(migrated["value"], expected["value"])
