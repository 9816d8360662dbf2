import json
import shutil
from pathlib import Path

import pytest

from arguscope.studies.harness.store import Store
from arguscope.studies.harness.units import Request
from arguscope.studies.nemeth_2019.comparison import work
from arguscope.studies.nemeth_2019.page import thesis
from arguscope.studies.nemeth_2019.page.whole import report
from arguscope.studies.nemeth_2019.plan import plan
from tests.studies.nemeth_2019 import made_up

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return made_up.write_data(tmp_path_factory.mktemp("data"))


def keys(data, budget="reduced"):
    return {name: unit.key for name, unit in plan(Request(budget, data)).units.items()}


@pytest.mark.slow
def test_smoke_makes_every_table(study_command, data, tmp_path):
    out = tmp_path / "out"
    run = ("nemeth-2019", "--budget", "smoke", "--data", data, "--out", out)
    study_command(*run, "--only", "baselines/majority")
    page = (out / "nemeth-2019.md").read_text("utf-8")
    assert "| SL beats ArguE | +0.13 | not run | not run |" in page

    study_command(*run)
    figures = json.loads((out / "results.json").read_text("utf-8"))
    rows = {(figure["table"], figure["row"]) for figure in figures}
    tables = {*(f"7.{number}" for number in range(1, 10)), "causes", "leaks", "test", "figure 7.1"}
    assert {table for table, _ in rows} == tables
    for table in thesis.TABLES:
        for row in (row for row in table.rows if row.experiment):
            across = "general" in row.experiment
            for split in ["other corpus"] if across else ["split at random", "essays held out"]:
                assert (table.number, f"{row.label} ({split})") in rows
    speeds = [figure for figure in figures if figure["metric"] == "essays_a_second"]
    assert len(speeds) == 10

    page = (out / "nemeth-2019.md").read_text("utf-8")
    assert "not run" not in page.replace("quoted in the thesis; not run", "")
    assert "A stand-in: rules on suffixes" in page
    assert "Left out of every run" in page
    assert not any(
        "should fund" in path.read_text("utf-8") for path in out.rglob("*.*") if path.is_file()
    )

    shutil.rmtree(tmp_path / "cache")
    study_command("nemeth-2019", "report", "--out", out, "--page", tmp_path / "again.md")
    assert (tmp_path / "again.md").read_text("utf-8") == page


def test_a_new_shipped_model_changes_only_its_own_units(data, tmp_path, monkeypatch):
    before = keys(data)
    monkeypatch.setattr(work, "shipped_hash", lambda: "new")
    after = keys(shutil.copytree(data, tmp_path / "moved"))
    changed = {name for name in after if after[name] != before.get(name)}
    assert changed == {"test/shipped-new", "speed/shipped-new"}


def test_the_thesis_budget_runs_networks_thrice_and_bert_once(data):
    names = list(keys(data, "thesis"))
    assert sum(name.startswith("networks/all-features/") for name in names) == 6
    assert [name for name in names if name.startswith("fine-tuning/bert/")] == [
        "fine-tuning/bert/random/fold-0",
        "fine-tuning/bert/essays/fold-0",
    ]


@pytest.mark.slow
def test_parses_beside_the_essays_are_used(study_command, data, tmp_path):
    data = shutil.copytree(data, tmp_path / "data")
    for number in range(14):
        text = made_up.essay(number).essay.text
        made_up.write_chain_parse(data / "unified-xml" / "essays", f"essay{number:03}", text)
    only = ("--only", "networks/all-features/random")
    study_command("nemeth-2019", "--budget", "smoke", "--data", data, "--out", tmp_path, *only)
    (unit,) = Store(tmp_path).results().matching("networks/*")
    assert "rst" in unit.settings["model"]["groups"]
    assert "Read from DPLP files" in (tmp_path / "nemeth-2019.md").read_text("utf-8")


@pytest.mark.slow
def test_the_committed_run_is_of_today_s_plan_and_so_can_be_resumed(shared):
    committed = Store(ROOT / "results" / "nemeth-2019").results()
    assert keys(shared / "data") == committed.planned


def test_the_committed_page_is_made_from_the_committed_results():
    folder = ROOT / "results" / "nemeth-2019"
    page = (ROOT / "docs" / "studies" / "nemeth-2019.md").read_text("utf-8")
    assert report(Store(folder).results()).page == page
