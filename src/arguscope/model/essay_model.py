"""A bundle at work: from an `Essay` to its components, links and arguments."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from arguscope.document import Analysis, Argument, Essay, ModelInfo, Span
from arguscope.model import labels, verdicts
from arguscope.model.bundle import Bundle
from arguscope.model.components import find_components, given_components, wordless
from arguscope.model.concessions import with_concessions
from arguscope.model.inputs import Body, encode_body
from arguscope.model.parser import parse
from arguscope.model.reviewer import Reading, best_run, read
from arguscope.model.runtime import Runtime


class EssayModel:
    def __init__(self, bundle: Bundle, threads: int | None = None, remember: int = 0) -> None:
        self.manifest = bundle.manifest
        self.info = ModelInfo(bundle.manifest.name, bundle.manifest.version)
        self.runtime = Runtime(bundle, threads, remember)

    def read(self, essay: Essay) -> Reading | None:
        """None if the essay has no word."""
        body = Body.of(essay)
        encoded = encode_body(self.runtime.text_encoder, body, essay.title, essay.prompt)
        if not encoded.words.windows:
            return None
        return read(self.runtime, body, encoded, self.manifest.decoding)

    def analyze(self, essay: Essay, spans: Sequence[Span] | None = None) -> Analysis:
        """With `spans`, those are the components. Each lies within a paragraph."""
        if (reading := self.read(essay)) is None:
            if spans:
                raise wordless(spans[0], essay.text)
            return Analysis(essay, model=self.info)
        if spans is None:
            found, start = find_components(reading), reading.body.start
            in_body = (reading.encoded.words.span(span.first, span.last) for span in found)
            spans = [Span(start + span.start, start + span.end) for span in in_body]
        else:
            found = given_components(reading, spans, essay.text)
        graph = parse(self.runtime, reading, found, spans, far=self.manifest.links_far)
        parsed = with_concessions(reading, Analysis(essay, *graph, model=self.info))
        return replace(
            parsed,
            arguments=tuple(verdicts.arguments_of(self.runtime, self.manifest, reading, parsed)),
            off_question=bool(essay.prompt)
            and self.manifest.reads_prompts
            and reading.is_off_question,
        )

    def judge(self, given: Analysis) -> Argument:
        """The one argument of `given`, which is its whole text, with a verdict."""
        (argument,) = given.arguments
        if (reading := self.read(given.essay)) is None:
            raise wordless(argument.span, given.essay.text)
        whole = np.array([[0, len(reading.body.sentences) - 1]])
        (logits,), marks = verdicts.judge_blocks(self.runtime, reading, whole)
        if calibration := self.manifest.calibration:
            local = calibration.probability(verdicts.local_logit(logits))
            argument = replace(argument, local_sufficiency=local)
        shown = reading.body.span(*best_run(marks[:, labels.SHOWS]))
        return verdicts.with_verdict(argument, self.manifest, logits, shown)
