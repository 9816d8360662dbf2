import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
import torch

import arguscope
from arguscope import Analyzer, ArguscopeError
from arguscope.corpora.essays import read_corpus
from arguscope.document import Fault
from arguscope.model.bundle import Bundle
from arguscope.training import optimising, run
from arguscope.training.dataset import read_dataset
from arguscope.training.recipe import Recipe, Sources, Stage, read_recipe
from arguscope.training.stages import stage_name
from tests.training.conftest import OLD_BUNDLE

TOY = OLD_BUNDLE.with_name("format-2")
# Toys have so little data that they need many small, bold steps.
BOLD = Recipe(stages=(Stage(epochs=8, head_rate=4e-3, batch_tokens=120),))


def parsed(model, corpus):
    analysis = Analyzer(model).analyze_essay(read_corpus(corpus)["parks-health"].essay)
    parts = [(c.span, c.type, c.stance) for c in analysis.components]
    return parts, [argument.verdict for argument in analysis.arguments]


@pytest.mark.slow
def test_the_command_learns_a_corpus_and_writes_a_bundle(corpus, tiny_encoder, tmp_path):
    (tmp_path / "recipe.toml").write_text("[[stages]]\nhead_rate = 4e-3\nbatch_tokens = 120")
    options = {
        "--out": tmp_path / "model",
        "--recipe": tmp_path / "recipe.toml",
        "--encoder": tiny_encoder,
        "--sufficiency": corpus / "labels.tsv",
        "--epochs": "8",
        "--name": "mine",
    }
    command = [sys.executable, "-m", "arguscope", "train", corpus, *sum(options.items(), ())]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "epoch 4.0 of 8" in done.stderr

    manifest = json.loads((tmp_path / "model" / "manifest.json").read_text())
    assert (manifest["format"], manifest["precision"]) == (2, "int8")
    assert manifest["training_data"][0]["texts"] == 18
    assert manifest["scores"]["development"]["relation"]["value"] > 70

    gold = read_corpus(corpus)["parks-health"]
    analysis = Analyzer(tmp_path / "model").analyze_essay(gold.essay)
    assert analysis.model.name == "mine"
    assert [(c.span, c.type, c.stance) for c in analysis.components] == [
        (c.span, c.type, c.stance) for c in gold.components
    ]
    assert [argument.verdict for argument in analysis.arguments] == ["sufficient", "insufficient"]


@pytest.mark.slow
def test_an_interrupted_run_resumes_to_the_same_bundle(corpus, recipe, tmp_path, monkeypatch):
    monkeypatch.setattr(optimising, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    straight, before, after = [], [], []
    expected = arguscope.train(corpus, tmp_path / "a", recipe=recipe, on_step=straight.append)

    def interrupt(step):
        before.append(step)
        if step.stage == 1 and step.epochs_done > 0.4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        arguscope.train(corpus, tmp_path / "b", recipe=recipe, on_step=interrupt)
    assert not (tmp_path / "b").exists()
    resumed = arguscope.train(corpus, tmp_path / "b", recipe=recipe, on_step=after.append)
    assert before + after == straight
    assert resumed.sha256 == expected.sha256


@pytest.mark.slow
def test_going_on_from_a_bundle_keeps_what_the_new_labels_leave_open(corpus, tmp_path):
    manifest = arguscope.train(corpus, tmp_path / "model", from_model=TOY, epochs=1)
    assert parsed(tmp_path / "model", corpus) == parsed(TOY, corpus)
    assert parsed(TOY, corpus)[1] == ["sufficient", "insufficient"]
    assert len(manifest.training_data) == 1 + len(Bundle.open(TOY).manifest.training_data)


@pytest.mark.slow
def test_a_teachers_corrections_are_learnt(corpus, tmp_path):
    def corrected(gold):
        found = Analyzer(TOY).analyze_essay(gold.essay)
        first, second = found.arguments
        fault = Fault("one_case", first.start, first.end)
        arguments = (
            replace(first, verdict="insufficient", faults=(fault,), local_sufficiency=None),
            replace(second, verdict="sufficient", local_sufficiency=None),
        )
        return (
            json.dumps(arguscope.to_record(replace(found, arguments=arguments, model=None))) + "\n"
        )

    golds = read_corpus(corpus)
    (tmp_path / "marking.jsonl").write_text("".join(map(corrected, golds.values())))
    arguscope.train(tmp_path / "marking.jsonl", tmp_path / "model", from_model=TOY, recipe=BOLD)
    weak, sound = Analyzer(tmp_path / "model").analyze_essay(golds["parks-health"].essay).arguments
    assert ([fault.kind for fault in weak.faults], sound.verdict) == (["one_case"], "sufficient")


@pytest.mark.slow
def test_a_bundle_of_format_1_can_be_gone_on_from(corpus, tmp_path):
    manifest = arguscope.train(corpus, tmp_path / "model", from_model=OLD_BUNDLE, recipe=BOLD)
    assert manifest.scores["development"]["span"]["value"] > 90


@pytest.mark.slow
def test_a_scheme_whose_links_cross_paragraphs_is_learnt(corpus, tmp_path):
    folder = shutil.copytree(corpus, tmp_path / "far")
    for path in folder.glob("*.ann"):
        path.write_text(
            path.read_text().replace("attacks Arg1:T5 Arg2:T4", "supports Arg1:T5 Arg2:T2")
        )
    recipe = replace(BOLD, stages=(replace(BOLD.stages[0], epochs=4),))
    arguscope.train(folder, tmp_path / "model", from_model=TOY, recipe=recipe)
    analysis = Analyzer(tmp_path / "model").analyze_essay(read_corpus(folder)["parks-health"].essay)
    assert [(r.source, r.target) for r in analysis.relations] == [("c3", "c2"), ("c5", "c2")]
    assert not Bundle.open(TOY).manifest.links_far
    arguscope.train(corpus, tmp_path / "near", from_model=tmp_path / "model", epochs=1)
    assert Bundle.open(tmp_path / "near").manifest.links_far


def test_the_model_that_training_starts_from_is_never_replaced(corpus):
    with pytest.raises(ArguscopeError, match="inputs"):
        arguscope.train(corpus, TOY, from_model=TOY, overwrite=True, checkpoints=corpus / "saved")


@pytest.mark.slow
def test_the_final_weights_are_the_blend_of_the_stages(corpus, recipe, tmp_path, monkeypatch):
    plan = replace(recipe, stages=(Stage(epochs=1),) * 3, blend=(0.5, 0.2))
    monkeypatch.setattr(run, "pack", lambda network, *_, **__: network)
    network = arguscope.train(corpus, tmp_path / "model", recipe=plan, checkpoints=tmp_path)
    first, second, last = (
        torch.load(path)["network"]["linker.types.weight"] for path in sorted(tmp_path.glob("*.pt"))
    )
    assert not torch.equal(first, last)
    torch.testing.assert_close(network.linker.types.weight, 0.5 * first + 0.2 * second + 0.3 * last)


def test_checkpoints_of_other_settings_or_data_are_not_resumed(corpus, recipe):
    plans = [recipe, replace(recipe, seed=2), replace(recipe, data=Sources())]
    assert len({stage_name(p, 0, read_dataset(p, corpus).summary({})) for p in plans}) == 3


@pytest.mark.slow
def test_a_brat_folder_alone_gives_a_parser_with_no_verdict(corpus, recipe, tmp_path):
    stage = replace(BOLD.stages[0], feed_forward=8)
    plan = replace(recipe, data=Sources(), stages=(stage,))
    arguscope.train(corpus, tmp_path / "model", recipe=plan)
    assert parsed(tmp_path / "model", corpus) == (parsed(TOY, corpus)[0], [None, None])
    essay = read_corpus(corpus)["parks-health"].essay
    assert Bundle.open(tmp_path / "model").was_trained_on(essay)
    assert not Bundle.open(tmp_path / "model").was_trained_on(replace(essay, paragraphs=()))


def test_a_folder_with_other_files_is_never_replaced(corpus, recipe, tmp_path):
    (tmp_path / "notes.txt").write_text("Mine.")
    with pytest.raises(ArguscopeError, match="nothing shows that Arguscope wrote it"):
        arguscope.train(corpus, tmp_path, recipe=recipe)


def test_an_encoder_that_cannot_be_loaded_is_named(corpus, tmp_path):
    with pytest.raises(ArguscopeError, match="cannot be loaded"):
        arguscope.train(corpus, tmp_path / "model", encoder=str(tmp_path))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[stages]]\nepoch = 3", "stages.0.epoch"),
        ("[[stages]]\nmeaning_weight = 1", "meaning_weight"),
        ("unsure = [0.7, 0.3]", "lower probability first"),
        ("[decoding]\nother_side = 2", "between 0 and 1"),
        ("seed = -1", "seed"),
        ("seed =", "line 1|end"),
        ("blend = [0.2]", "a stage for each share"),
        ("blend = 0.2\n[[stages]]\n[[stages]]\nfeed_forward = 8", "before feed_forward"),
    ],
)
def test_a_wrong_recipe_is_refused_with_its_place(tmp_path, text, cause):
    (tmp_path / "recipe.toml").write_text(text)
    with pytest.raises(ArguscopeError, match=cause):
        read_recipe(tmp_path / "recipe.toml")
