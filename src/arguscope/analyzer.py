"""From what a user has to an `Analysis`: readers, model and feedback, joined."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import arguscope
from arguscope.batch import Options, analyze_all
from arguscope.batch.one import Conclusions
from arguscope.conclusions import Concluder, load_concluder, own_premises
from arguscope.document import Analysis, Argument, Essay, Refusal, Span
from arguscope.errors import InputError
from arguscope.feedback import feedback_for
from arguscope.files import file_hash
from arguscope.formats.layout import essay_around
from arguscope.model.bundle import MANIFEST, Bundle
from arguscope.model.essay_model import EssayModel
from arguscope.model.format1.model import ParagraphModel
from arguscope.model.given import as_argument, checked_spans
from arguscope.model.runtime import default_threads
from arguscope.readers.limits import DEFAULT_LIMITS
from arguscope.readers.python_inputs import Offsets, essay_of, spans_in
from arguscope.readers.python_rows import submissions_of
from arguscope.text import encodable

TextOrPath = str | os.PathLike[str]


class Analyzer:
    """A loaded model. It may be shared between threads.

    `model` is a bundle's folder; the default is the shipped model. `remember` keeps the encoder's
    work on that many windows of text, of about 250 words and 1 MB each, for a second reading.
    """

    def __init__(
        self, model: str | Path | None = None, *, threads: int | None = None, remember: int = 0
    ) -> None:
        bundle = Bundle.open(model)
        kind = ParagraphModel if bundle.manifest.format == 1 else EssayModel
        self._model = kind(bundle, threads, remember)
        self.model = self._model.info
        self._conclude = lru_cache(remember)(Concluder.conclude)
        self._threads = threads
        self._remember = remember
        self._folder = None if model is None else str(bundle.folder.resolve())
        self._manifest_hash = file_hash(bundle.folder / MANIFEST)

    def analyze(
        self,
        text_or_path: TextOrPath,
        *,
        prompt: str | None = None,
        verbatim: bool = False,
        spans: Iterable[Offsets] | None = None,
        conclusions: Conclusions = False,
    ) -> Analysis:
        """Analyse one essay: its text as a `str`, or a document as a `Path`.

        `prompt` is the assignment. With `verbatim`, offsets refer to the text exactly as given.
        `spans` are the components, as (start, end) in the text as given; they imply `verbatim`.
        With `conclusions`, each argument gets what `conclude` makes of its premises.
        """
        essay = essay_of(text_or_path, verbatim=verbatim or spans is not None)
        given = None if spans is None else spans_in(essay, spans)
        if given:  # A marked first line is no title, and a marked line break ends no paragraph.
            essay = essay_around(essay.text, given, essay.source)
        return self.analyze_essay(essay, prompt=prompt, spans=given, conclusions=conclusions)

    def stream(
        self,
        inputs: TextOrPath | Iterable[Any],
        *,
        prompt: str | None = None,
        verbatim: bool = False,
        conclusions: Conclusions = False,
        jobs: int = 1,
    ) -> Iterator[Analysis | Refusal]:
        """Analyse many essays lazily and in order. One that cannot be read is a `Refusal`.

        `inputs` holds texts, paths (of documents, folders, zips and tables) or mappings, or it is
        a DataFrame or a Hugging Face dataset. A row has `text`, and may have `id`, which becomes
        its source, `author` and its own `prompt`. `jobs` essays are analysed at once, a core each.
        """
        if not isinstance(jobs, int) or jobs < 1:
            raise InputError(f"jobs={jobs!r} is no number of cores. Give a whole number from 1.")
        submissions = submissions_of(inputs, prompt)
        # Whole essays side by side keep the cores busier than threads within each.
        shared = self if jobs == 1 or self._threads == 1 else Analyzer(self._folder, threads=1)
        options = Options(verbatim=verbatim, conclusions=conclusions)
        return analyze_all(shared, submissions, options, jobs)

    def __reduce__(self) -> tuple[Callable[..., "Analyzer"], tuple[object, ...]]:
        """A pickle holds the arguments, so it is the same from run to run and after any use.

        `datasets` keys its cache by it, so it also names the model's content and our version.
        """
        arguments = (self._folder, self._threads, self._remember)
        return _unpickle, (*arguments, self._manifest_hash, arguscope.__version__)

    def analyze_essay(
        self,
        essay: Essay,
        *,
        prompt: str | None = None,
        spans: Sequence[Span] | None = None,
        conclusions: Conclusions = False,
    ) -> Analysis:
        """Analyse an essay that is already read. With `spans`, those are its components."""
        if not isinstance(prompt, str | None):
            raise InputError(f"The prompt is {prompt!r}. Give the assignment as a str, or None.")
        essay = replace(essay, prompt=encodable(prompt or "").strip() or essay.prompt)
        analysis = self._model.analyze(essay, spans and checked_spans(essay, spans))
        # Conclusions come last, so that no verdict or feedback can rest on one.
        analysis = replace(analysis, feedback=feedback_for(analysis))
        if not conclusions:
            return analysis
        adapter = None if conclusions is True else conclusions
        return self._with_conclusions(analysis, _concluder(adapter, self._threads))

    def judge(self, claim: str, premises: str | Iterable[str]) -> Argument:
        """The verdict on one argument as it is given.

        Offsets refer to the claim and the premises as one paragraph, a sentence each.
        """
        given = as_argument(claim, premises)
        DEFAULT_LIMITS.check_essay(given.essay.text)
        return self._model.judge(given)

    def fitted_prompt(self, prompt: str) -> str:
        """As much of an assignment as the model takes as context."""
        return self._model.runtime.text_encoder.fitted_topic(prompt)

    def _with_conclusions(self, analysis: Analysis, concluder: Concluder) -> Analysis:
        """An argument keeps None if the writer's own premises give no conclusion."""
        arguments = list(analysis.arguments)
        for at, argument in enumerate(arguments):
            premises = own_premises(analysis, argument)
            with suppress(InputError):
                arguments[at] = replace(argument, conclusion=self._conclude(concluder, premises))
        return replace(analysis, arguments=tuple(arguments))


def analyze(
    text_or_path: TextOrPath,
    *,
    prompt: str | None = None,
    verbatim: bool = False,
    spans: Iterable[Offsets] | None = None,
    conclusions: Conclusions = False,
) -> Analysis:
    """Analyse one essay, its text as a `str` or a document as a `Path`, with the shipped model."""
    return _shipped_analyzer().analyze(
        text_or_path, prompt=prompt, verbatim=verbatim, spans=spans, conclusions=conclusions
    )


def judge(claim: str, premises: str | Iterable[str]) -> Argument:
    """The shipped model's verdict on one argument, with its `sufficiency` and `faults`."""
    return _shipped_analyzer().judge(claim, premises)


def conclude(premises: str | Iterable[str], *, adapter: TextOrPath | None = None) -> str:
    """The conclusion that the premises point to. It is machine-written, and may be wrong.

    It is the empty string if nothing was written that agrees with the premises.
    It needs the [conclusions] extra, and its first use downloads two models.
    `adapter` is the folder of an adapter to use instead of the shipped one.
    """
    texts = [premises] if isinstance(premises, str) else premises
    return _concluder(adapter).conclude(texts) or ""


def _concluder(adapter: TextOrPath | None, threads: int | None = None) -> Concluder:
    folder = None if adapter is None else Path(adapter).absolute()
    return load_concluder(folder, threads or default_threads())


def _unpickle(model: str | None, threads: int | None, remember: int, *_identity: str) -> Analyzer:
    return Analyzer(model, threads=threads, remember=remember)


@cache
def _shipped_analyzer() -> Analyzer:
    return Analyzer()
