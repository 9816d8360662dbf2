"""The arguments of an essay: each passage with its verdict, and its fault or its strength."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from arguscope.document import FAULT_FAMILIES, Analysis, Argument, Fault, Span, Strength
from arguscope.model import labels
from arguscope.model.bundle import JUDGE, Manifest
from arguscope.model.calibration import DECIMALS, log_softmax, logit_of_both
from arguscope.model.encoding import Scores
from arguscope.model.reviewer import Reading, best_run
from arguscope.model.runtime import Runtime


def judge_blocks(runtime: Runtime, reading: Reading, blocks: np.ndarray) -> list[Scores]:
    """The logits of each block's judgements, and of each sentence's marks."""
    block_of = np.repeat(np.arange(len(blocks)), blocks[:, 1] - blocks[:, 0] + 1)
    return runtime.run_one(
        JUDGE,
        words=reading.words,
        states=reading.states,
        similarity=reading.similarity,
        sentences=reading.encoded.sentences,
        blocks=blocks,
        block_of=block_of,
    )


def arguments_of(
    runtime: Runtime, manifest: Manifest, reading: Reading, parsed: Analysis
) -> Iterator[Argument]:
    judgements, marks = judge_blocks(runtime, reading, reading.blocks)
    opposed, targets = parsed.other_side(), {relation.target for relation in parsed.relations}
    for number, (first, last) in enumerate(reading.blocks.tolist()):
        span = reading.body.span(first, last)
        parts = [part for part in parsed.components if span.start <= part.start < span.end]
        premises = tuple(part.id for part in parts if part.type == "premise")
        claims = tuple(
            part.id
            for part in parts
            if part.type == "claim"
            or (part.type == "major_claim" and (part.id in targets or len(parts) == 1))
        )
        only_objects = bool(parts) and all(part.id in opposed for part in parts)
        is_passage = reading.is_passage[number] and not only_objects
        is_inner = 0 < number < len(reading.blocks) - 1
        argues = bool(parts) and all(part.type != "major_claim" for part in parts)
        if not (is_passage or (argues and (premises or only_objects) and is_inner)):
            continue
        paragraph = parsed.essay.paragraph_at(span.start) or 0
        argument = Argument(paragraph, claims, premises, start=span.start, end=span.end)
        if manifest.calibration is not None:
            local = manifest.calibration.probability(local_logit(judgements[number]))
            argument = replace(argument, local_sufficiency=local)
        if is_passage:
            begin, end = best_run(marks[first : last + 1, labels.SHOWS])
            shown = reading.body.span(first + begin, first + end)
            argument = with_verdict(argument, manifest, judgements[number], shown)
        yield argument


def with_verdict(argument: Argument, manifest: Manifest, logits: Scores, shown: Span) -> Argument:
    """A model that has learnt from no review goes by local sufficiency, and names no fault."""
    if (calibration := manifest.review_calibration) is None:
        if manifest.calibration is None or (local := argument.local_sufficiency) is None:
            return argument
        return replace(argument, sufficiency=local, verdict=manifest.calibration.verdict(local))

    sound = calibration.probability(soundness_logit(logits))
    argument = replace(argument, sufficiency=sound, verdict=calibration.verdict(sound))
    if argument.verdict == "sufficient":
        kind = labels.STRENGTH_KINDS[int(logits[labels.STRENGTHS].argmax())]
        return replace(argument, strength=Strength(kind, shown.start, shown.end))
    if argument.verdict == "insufficient":
        kinds = np.exp(log_softmax(logits[labels.LABELS][1:] / calibration.temperature))
        likely = dict(zip(labels.FAULT_KINDS, ((1 - sound) * kinds).tolist(), strict=True))
        family = max(FAULT_FAMILIES.values(), key=lambda kinds: sum(likely[k] for k in kinds))
        sureness = round(sum(likely[kind] for kind in family), DECIMALS)
        if sureness >= manifest.decoding.fault_family:
            fault = Fault(max(family, key=likely.__getitem__), shown.start, shown.end, sureness)
        else:
            fault = Fault("insufficient", shown.start, shown.end, round(1 - sound, DECIMALS))
        return replace(argument, faults=(fault,))
    return argument


def soundness_logit(logits: Scores) -> float:
    return float(logits[labels.SOUND] - np.logaddexp.reduce(logits[labels.LABELS][1:]))


def local_logit(logits: Scores) -> float:
    """Premises suffice when they both bear on the claim and are enough for it."""
    return logit_of_both(float(logits[labels.RELEVANT]), float(logits[labels.ENOUGH]))
