"""A unit's work: fine-tune a BART on a fold, and write the test arguments' conclusions."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

from arguscope.studies.gurcke_2021.data import Paragraph
from arguscope.studies.gurcke_2021.folds import Fold
from arguscope.studies.gurcke_2021.generation.names import FULL, ZERO_SHOT
from arguscope.studies.harness.encoders import TINY, load_encoder
from arguscope.studies.harness.search import suggest
from arguscope.studies.harness.units import Json, Outcome, Task

if TYPE_CHECKING:
    from arguscope.training.conclusions import Bart

BEAM = 4
_TEMPLATE = "{premises}"  # As in the thesis, with no mask.


def to_learn_from(
    fold: Fold, training: str, max_pairs: int | None
) -> tuple[list[Paragraph], list[Paragraph]]:
    """The arguments to train on, and those on which a search chooses the epoch and the trial."""
    train, dev = (
        [p for p in part if training != ZERO_SHOT and (p.sufficient or training == FULL)]
        for part in (fold.train, fold.dev)
    )
    return train[:max_pairs], dev[:max_pairs]


def write(task: Task) -> Outcome:
    """One trial. Its text goes in the artifact alone, as a model may repeat the corpus."""
    from arguscope.training.conclusions import Bart, Pair, Tuning, fine_tune

    settings, fold = task.settings, task.data["fold"]
    train, dev = to_learn_from(fold, settings["training"], settings["most_pairs"])
    model = settings["model"]
    bart = _tiny(fold.train) if model == TINY else Bart.load(model, _TEMPLATE)
    result: dict[str, Json] = {"trained_on": len(train)}
    if settings["tuning"]:
        earlier = [(trial.result["searched"], -_loss(trial)) for trial in task.needed.values()]
        searched = suggest(settings["search"], earlier, fold.number) if settings["search"] else {}
        tuning = Tuning(**(settings["tuning"] | searched), seed=fold.number)
        pairs, held_out = ([Pair(p.premises, p.claim) for p in part] for part in (train, dev))
        # An adapter's development loss rises while its conclusions still get better.
        losses = fine_tune(bart, pairs, tuning, development=held_out if searched else ())
        result |= {"searched": searched, "dev_losses": losses}
    texts = conclude(bart, [p.premises for p in fold.test], settings["max_tokens"])
    result["empty"] = texts.count("")
    conclusions = {p.id: text for p, text in zip(fold.test, texts, strict=True)}
    artifact = {
        "conclusions": conclusions,
        "lengths": {name: _length(bart, text) for name, text in conclusions.items()},
        "learnt_from": [p.id for p in (*train, *dev)],
    }
    return Outcome(result, json.dumps(artifact).encode())


def conclude(bart: "Bart", arguments: Sequence[Sequence[str]], max_tokens: int) -> list[str]:
    """By beam search, with a word after the opening marker.

    A tuned BART may stop right after that marker. The empty text has a rescaled BERTScore of -492,
    so each one would take over two points from a fold's mean.
    """
    config = bart.network.config
    # The CNN summariser lacks the mask token that its tokenizer has.
    markers = [token for token in bart.tokenizer.all_special_ids if token < config.vocab_size]
    return bart.generate(
        arguments,
        beam=BEAM,
        max_tokens=max_tokens,
        min_length=2,  # A summariser's own, 56 tokens for CNN, is thrice a claim's.
        bad_words_ids=[[config.bos_token_id, marker] for marker in markers],
    )


def best_trial(task: Task) -> Outcome:
    """That with the lowest loss on the development arguments."""
    return min(task.needed.values(), key=_loss)


def _loss(trial: Outcome) -> float:
    return float(min(trial.result["dev_losses"], default=0))


def _length(bart: "Bart", text: str) -> int:
    """In tokens, with both markers and the decoder's start, as the thesis counts it."""
    return len(bart.tokenizer(text)["input_ids"]) + 1


def _tiny(paragraphs: Sequence[Paragraph]) -> "Bart":
    """An untrained BART that needs no download."""
    import torch
    import transformers

    from arguscope.training.conclusions import Bart

    _, tokenizer = load_encoder(TINY, (text for p in paragraphs for text in (p.claim, *p.premises)))
    sizes = {"layers": 1, "attention_heads": 1, "ffn_dim": 32}
    config = transformers.BartConfig(
        vocab_size=len(tokenizer),
        d_model=16,
        pad_token_id=tokenizer.pad_token_id,
        bos_token_id=tokenizer.cls_token_id,
        eos_token_id=tokenizer.sep_token_id,
        forced_eos_token_id=tokenizer.sep_token_id,
        decoder_start_token_id=tokenizer.sep_token_id,
        **{f"{side}_{name}": n for side in ("encoder", "decoder") for name, n in sizes.items()},
    )
    torch.manual_seed(0)
    network = transformers.BartForConditionalGeneration(config)
    # Else so small a model writes its markers and nothing more.
    network.generation_config.min_new_tokens = 4
    network.generation_config.suppress_tokens = [tokenizer.cls_token_id, tokenizer.unk_token_id]
    return Bart(network, tokenizer, _TEMPLATE)
