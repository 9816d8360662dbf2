"""The network, its ONNX graphs and the network restored from them all compute the same."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from transformers import AutoModel

from arguscope.document import Essay
from arguscope.files import Output
from arguscope.model.bundle import LINKER, Bundle
from arguscope.model.encoding import Windowing
from arguscope.model.essay_model import EssayModel
from arguscope.model.runtime import Runtime
from arguscope.model.verdicts import judge_blocks
from arguscope.training.batches import batch_of, encode_examples, sample_batches, to_device
from arguscope.training.dataset import read_dataset
from arguscope.training.examples import Example
from arguscope.training.packing import pack
from arguscope.training.pretrained import cut_vocabulary, load_pretrained
from arguscope.training.pruning import narrow_feed_forward
from arguscope.training.restoring import restore
from arguscope.training.run import starting_point
from arguscope.training.smoothing import input_shrinks
from tests.training.conftest import OLD_BUNDLE

ENCODERS = ["tiny_encoder", "tiny_roberta", "tiny_deberta"]
ESSAY = Essay.from_paragraphs(["We need parks, as parks are good for health. " * 3] * 2, "Parks")


@pytest.fixture(autouse=True)
def full_precision(monkeypatch):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)


def word_vectors(network, encoder, essay=ESSAY):
    (batch,) = sample_batches(encoder, [Example.unlabelled(essay)])
    with torch.no_grad():
        return network.eval().vectors(to_device(batch, "cpu")).words[0].numpy()


@pytest.mark.parametrize("fixture", ENCODERS)
def test_the_encoder_computes_what_its_publishers_code_does(fixture, request):
    folder = request.getfixturevalue(fixture)
    ours, theirs = load_pretrained(folder)[0].eval(), AutoModel.from_pretrained(folder)
    ids = torch.randint(4, 60, (2, 48), generator=torch.Generator().manual_seed(0))
    present = torch.arange(48) < torch.tensor([[48], [30]])
    found, _ = ours(ids, 0 * ids, present).chunk(2, dim=2)
    expected = theirs(ids, attention_mask=present.long()).last_hidden_state
    torch.testing.assert_close(found[present], expected[present], atol=1e-4, rtol=0)
    found[present][:, 0].sum().backward()
    expected[present][:, 0].sum().backward()
    gradient = theirs.embeddings.word_embeddings.weight.grad
    torch.testing.assert_close(ours.tokens.weight.grad, gradient, atol=1e-3, rtol=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("fixture", ENCODERS)
def test_the_graphs_compute_what_the_network_does(corpus, recipe, tmp_path, fixture, request):
    recipe = replace(recipe, encoder=request.getfixturevalue(fixture))
    dataset = replace(read_dataset(recipe, corpus), development={})
    network, encoder = starting_point(recipe, dataset)
    for weights in network.encoder.layers.parameters():
        torch.nn.init.normal_(weights, std=0.3)  # Else attention is flat, and any order passes.
    encoder.windowing = Windowing(size=40, overlap=8)
    pack(network, encoder, recipe, dataset, Output(tmp_path / "model"), int8=False)
    bundle = Bundle.open(tmp_path / "model")
    model = EssayModel(bundle)
    reading = model.read(ESSAY)

    # Beside a longer and a shorter text, so that padding is seen to change nothing.
    known = dataset.pools["annotated"][0]
    own = replace(Example.unlabelled(ESSAY), opens=reading.opens, structure=known.structure)
    examples = [own, known, Example.unlabelled(Essay.from_paragraphs([ESSAY.text * 2]))]
    batch = to_device(batch_of(examples, encode_examples(encoder, examples)), "cpu")
    with torch.no_grad():
        vectors = network.eval().vectors(batch)
        read = network.review(vectors, batch)
        judged, linked = network.judge_and_link(vectors.words, read, batch)
    exported = [
        *(reading.tags, reading.other_side, reading.states, reading.roles, reading.essay),
        reading.similarity,
        *judge_blocks(model.runtime, reading, reading.blocks),
        *model.runtime.run_one(
            LINKER,
            words=reading.words,
            states=reading.states,
            components=batch["components"][0].numpy(),
            sentence_of=reading.encoded.sentence_of,
            block_of=reading.block_of,
        ),
    ]
    for found, original in zip(exported, [*read, *judged, *linked], strict=True):
        np.testing.assert_allclose(found, original[0, : len(found)], atol=2e-4, rtol=1e-5)

    restored = restore(bundle, 0)[0].state_dict()
    for name, weights in network.state_dict().items():
        assert name.startswith("elements") or torch.equal(restored[name], weights)


@pytest.mark.slow
def test_int8_survives_an_outlying_channel_and_can_be_restored(
    corpus, recipe, tiny_deberta, tmp_path
):
    recipe = replace(recipe, encoder=tiny_deberta)
    dataset = replace(read_dataset(recipe, corpus), development={})
    network, encoder = starting_point(recipe, dataset)
    with torch.no_grad():
        network.encoder.layers[0].attended_norm.bias[3] = 50
    shrinks = input_shrinks(network, sample_batches(encoder, dataset.pools["annotated"]))
    assert shrinks["layers.0.inner"][3] < 0.3
    pack(network, encoder, recipe, dataset, Output(tmp_path / "model"))
    bundle, exact = Bundle.open(tmp_path / "model"), word_vectors(network, encoder)
    for found in (
        EssayModel(bundle).read(ESSAY).words,
        word_vectors(restore(bundle, 0)[0], encoder),
    ):
        assert np.linalg.norm(found - exact) < 0.05 * np.linalg.norm(exact)


def test_the_encoder_of_a_format_1_bundle_is_restored():
    bundle = Bundle.open(OLD_BUNDLE)
    runtime = Runtime(bundle)
    _, stored = runtime.vectors(runtime.text_encoder.encode("title", "", ESSAY.text))
    essay = Essay.from_paragraphs([ESSAY.text])
    found = word_vectors(restore(bundle, 0)[0], runtime.text_encoder, essay)
    assert np.linalg.norm(found - stored) < 0.02 * np.linalg.norm(stored)


def test_a_cut_vocabulary_keeps_the_words_in_use_and_can_spell_the_rest(tiny_deberta):
    encoder, whole = load_pretrained(tiny_deberta)
    before = encoder.tokens.weight[whole.token_to_id("▁health")]
    cut = cut_vocabulary(encoder, whole, 62, ["parks health", "health parks"])
    assert cut.encode("parks zebra").tokens == ["[CLS]", "▁parks", "▁", *"zebra", "[SEP]"]
    assert torch.equal(encoder.tokens.weight[cut.token_to_id("▁health")], before)


def test_pruning_removes_the_neurons_that_others_can_replace(corpus, recipe):
    dataset = read_dataset(recipe, corpus)
    network, encoder = starting_point(recipe, dataset)
    (layer,) = network.encoder.layers
    with torch.no_grad():
        for linear in (layer.inner, layer.outer):
            torch.nn.init.normal_(linear.weight, std=0.3)
        layer.inner.weight[16:] = layer.inner.weight[:16]
    before = word_vectors(network, encoder)
    narrow_feed_forward(network, 16, sample_batches(encoder, dataset.pools["annotated"]))
    assert layer.outer.weight.shape == (32, 16)
    assert np.linalg.norm(word_vectors(network, encoder) - before) < 0.02 * np.linalg.norm(before)
