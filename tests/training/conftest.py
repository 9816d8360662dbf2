"""A small annotated corpus, and an encoder small enough to learn it in seconds."""

from itertools import product

import pytest
import torch
from tokenizers import Tokenizer
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from arguscope.models.bundle import SHIPPED, TOKENIZER

THINGS = ("parks", "buses", "museums", "pools", "trains")
GOODS = ("health", "trade", "learning", "safety")


def write_essay(folder, name, thing, good):
    parts = [
        (f"More {thing}\n\nI believe that ", "MajorClaim", f"we need more {thing}"),
        (".\nFirst, ", "Claim", f"{thing} are good for {good}"),
        (" because ", "Premise", f"many studies link {thing} to {good}"),
        (".\nAdmittedly, ", "Claim", f"{thing} cost money"),
        (". However, ", "Premise", "my uncle says they are cheap"),
        (".\nIn conclusion, ", "MajorClaim", f"towns should build {thing}"),
    ]
    text, lines = "", []
    for number, (before, kind, words) in enumerate(parts, 1):
        text += before
        lines.append(f"T{number}\t{kind} {len(text)} {len(text) + len(words)}\t{words}")
        text += words
    lines += ["A1\tStance T2 For", "A2\tStance T4 Against"]
    lines += ["R1\tsupports Arg1:T3 Arg2:T2", "R2\tattacks Arg1:T5 Arg2:T4"]
    (folder / f"{name}.txt").write_text(text + ".")
    (folder / f"{name}.ann").write_text("\n".join(lines))


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    labels = ["ESSAY\tARGUMENT\tANNOTATION"]
    for thing, good in product(THINGS, GOODS):
        write_essay(folder, f"{thing}-{good}", thing, good)
        labels += [f"{thing}-{good}\t1\tsufficient", f"{thing}-{good}\t2\tinsufficient"]
    (folder / "labels.tsv").write_text("\n".join(labels))
    return folder


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    tokenizer = Tokenizer.from_file(str(SHIPPED / TOKENIZER))
    config = BertConfig(
        vocab_size=tokenizer.get_vocab_size(),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
    )
    torch.manual_seed(0)
    BertModel(config).save_pretrained(folder)
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    return str(folder)
