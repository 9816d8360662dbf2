"""From what a user has to an `Analysis`: readers, model and feedback, joined."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path

from arguscope.document import Analysis, Essay, ModelInfo, Refusal, Span
from arguscope.errors import ArguscopeError, InputError
from arguscope.feedback import feedback_for
from arguscope.models.bundle import Bundle
from arguscope.models.parser import parse_passage
from arguscope.models.runtime import Runtime
from arguscope.parsing.assembly import assemble
from arguscope.parsing.passages import Passage, passages_of
from arguscope.readers.documents import read_document, read_text

TextOrPath = str | os.PathLike[str]


class Analyzer:
    """A loaded model. It may be shared between threads.

    `model` is a bundle's folder; the default is the shipped model. `remember` keeps that many
    paragraphs' results in memory, so that a revised essay costs only its changed paragraphs.
    """

    def __init__(
        self, model: str | Path | None = None, *, threads: int | None = None, remember: int = 0
    ) -> None:
        bundle = Bundle.open(model)
        self.model = ModelInfo(bundle.manifest.name, bundle.manifest.version)
        self._calibration = bundle.manifest.calibration
        self._runtime = Runtime(bundle, threads)
        self._parse = lru_cache(remember)(partial(parse_passage, self._runtime))

    def analyze(
        self, text_or_path: TextOrPath, *, prompt: str | None = None, verbatim: bool = False
    ) -> Analysis:
        if isinstance(text_or_path, str):
            essay = read_text(text_or_path, verbatim=verbatim)
        else:
            essay = read_document(Path(text_or_path).read_bytes(), verbatim=verbatim)
        return self.analyze_essay(essay, prompt=prompt)

    def analyze_essay(
        self, essay: Essay, *, prompt: str | None = None, spans: Sequence[Span] | None = None
    ) -> Analysis:
        """Analyse an essay that is already read. With `spans`, those are its components."""
        given = _by_paragraph(essay, spans)
        parsed = [
            self._parse(passage, given[index])
            for index, passage in enumerate(passages_of(essay, prompt))
        ]
        analysis = assemble(essay, parsed, self._calibration, self.model)
        return replace(analysis, feedback=feedback_for(analysis))

    def sufficiency_of(
        self, passage: Passage, spans: tuple[Span, ...] | None = None
    ) -> float | None:
        """The probability that one paragraph's premises suffice; None if it has no component."""
        logit = self._parse(passage, spans).sufficiency_logit
        return None if logit is None else self._calibration.probability(logit)

    def fitted_prompt(self, prompt: str) -> str:
        """As much of an assignment as the model takes as context."""
        return self._runtime.passage_encoder.fitted_topic(prompt)


def analyze(
    text_or_path: TextOrPath, *, prompt: str | None = None, verbatim: bool = False
) -> Analysis:
    """Analyse one essay, given as its text or as a path, with the shipped model."""
    return _shipped_analyzer().analyze(text_or_path, prompt=prompt, verbatim=verbatim)


@cache
def _shipped_analyzer() -> Analyzer:
    return Analyzer()


def _by_paragraph(essay: Essay, spans: Sequence[Span] | None) -> list[tuple[Span, ...] | None]:
    """Each paragraph's given components, with offsets into that paragraph."""
    if spans is None:
        return [None] * len(essay.paragraphs)
    groups: list[list[Span]] = [[] for _ in essay.paragraphs]
    for span in sorted(spans):
        quoted = essay.quote(span)
        start, end = span.end - len(quoted.lstrip()), span.start + len(quoted.rstrip())
        index = essay.paragraph_at(start)
        if index is None or not start < end <= essay.paragraphs[index].end:
            raise InputError(
                f"The given component at {span.start}-{span.end} does not lie within one "
                "paragraph. Split it at the line break, or remove it if it is in the title."
            )
        offset = essay.paragraphs[index].start
        groups[index].append(Span(start - offset, end - offset))
    return [tuple(group) for group in groups]
