import json

import pytest
from typer.testing import CliRunner

from arguscope.cli.main import app
from arguscope.formats.record import from_record
from tests.readers.class_sets.sets import as_csv
from tests.readers.made_files import PARAGRAPHS, text_of

ESSAY = text_of(*PARAGRAPHS)


def analyze(*arguments):
    return CliRunner().invoke(app, ["analyze", "--jobs", "1", *map(str, arguments)])


def test_the_column_is_told_once_and_a_given_prompt_wins(tmp_path):
    row = ["Should buses be free?", ESSAY, PARAGRAPHS[0]]
    rows = [["Name", "Prompt", "Why?", "How was it?"], ["Bo", *row], ["Cy", *row]]
    (tmp_path / "a.csv").write_bytes(as_csv(rows))
    for options, prompt in [([], row[0]), (["--prompt", "Are fares fair?"], "Are fares fair?")]:
        done = analyze(tmp_path / "a.csv", "--format", "jsonl", *options)
        essays = [from_record(json.loads(line)).essay for line in done.stdout.splitlines()]
        assert [(e.prompt, e.hand_in.column) for e in essays] == [(prompt, "Why?")] * 2
        assert done.stderr.count('read from "Why?", not from "How was it?"') == 1


@pytest.mark.slow
def test_results_that_lie_among_the_essays_are_not_analysed(tmp_path):
    essay = tmp_path / "essay.txt"
    essay.write_text(ESSAY, "utf-8")
    names = ["a.html", "a.csv", "a.json", "a.jsonl", "a.txt", "a.svg", "a.argdown", "a.aif.json"]
    for name in [*names, "a.xaif.json", "a.conll", "a.abs", "a.xml", "a.unified.json"]:
        assert analyze(essay, "--out", tmp_path / name).exit_code == 0, name
    assert analyze(tmp_path, "--format", "html", "--out", tmp_path / "reports").exit_code == 0
    done = analyze(tmp_path, "--format", "jsonl")
    assert [json.loads(line)["source"] for line in done.stdout.splitlines()] == [str(essay)]
    assert "own reports" in analyze(tmp_path / "a.html").stderr
