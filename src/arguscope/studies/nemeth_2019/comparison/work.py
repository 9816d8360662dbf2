"""What the units of the test essays compute."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict

from pydantic import TypeAdapter

from arguscope.corpora.essays import Corpus
from arguscope.document import Analysis, Essay, Span
from arguscope.errors import BundleError
from arguscope.studies.harness.units import Json, Outcome, Task, digest
from arguscope.studies.nemeth_2019.comparison.scoring import score
from arguscope.studies.nemeth_2019.comparison.whole_essays import by_heuristics
from arguscope.studies.nemeth_2019.documents import unjudged
from arguscope.studies.nemeth_2019.features.shared import forget
from arguscope.studies.nemeth_2019.overlay.graph import overlay_of
from arguscope.studies.nemeth_2019.systems import System
from arguscope.studies.product import Analyzer, shipped_manifest

# Whether a setting gives the gold spans.
SETTINGS = {"raw text": False, "gold spans": True}

_Analyse = Callable[[Essay, Sequence[Span] | None], Analysis]


def shipped_hash() -> str:
    """A hash of what decides the shipped model's parse."""
    stored = shipped_manifest()
    parts = ("sha256", "calibration", "windowing", "decoding")
    return digest([stored[part] for part in parts if part in stored])


def train_and_score_tool(task: Task) -> Outcome:
    from arguscope.studies.nemeth_2019.features.embeddings import Embeddings
    from arguscope.studies.nemeth_2019.tool import predicting, storing, training

    system = TypeAdapter(System).validate_python(task.settings["model"])
    parts = [need for need in task.needed.values() if need.artifact]
    embeddings = Embeddings.from_bytes(*(part.artifact or b"" for part in parts))
    networks = training.train_networks(
        task.data["train"], system, embeddings, task.settings["fold"]
    )
    tool = training.Tool(*networks, task.settings["encoder"], parts[0].result["fingerprint"])

    def analyse(essay: Essay, spans: Sequence[Span] | None) -> Analysis:
        return predicting.predict(tool, lambda _: embeddings, essay, spans)

    return Outcome(_scored(analyse, task.data["test"], undirected=True), storing.to_bytes(tool))


def score_system(task: Task) -> Outcome:
    return Outcome(_scored(_system(task, threads=None), task.data["test"], undirected=False))


def time_system(task: Task) -> Outcome:
    """Essays a second, one at a time, with the model loaded and nothing cached of the essays."""
    import torch

    threads = torch.get_num_threads()
    analyse, corpus = _system(task, threads), task.data["test"]
    analyse(Essay.from_paragraphs(["This warms it up. So it is not timed."]), None)
    speeds = {}
    for setting, gold_spans in SETTINGS.items():
        began, essays = time.perf_counter(), 0
        while not essays or time.perf_counter() - began < task.settings["least_seconds"]:
            forget()
            essays += len(_predicted(analyse, corpus, gold_spans))
        speeds[setting] = round(essays / (time.perf_counter() - began), 3)
    return Outcome({"essays_a_second": speeds, "essays": len(corpus), "threads": threads})


def _system(task: Task, threads: int | None) -> _Analyse:
    name = task.settings["system"]
    if name == "majority":  # Everything is a premise, and nothing is related.
        return unjudged
    if name == "heuristic":
        return by_heuristics
    if name == "shipped":
        if shipped_hash() != task.settings["hash"]:
            raise BundleError("The shipped model is not the one that was planned for. Run again.")
        analyzer = Analyzer(threads=threads)
        return lambda essay, spans: analyzer.analyze_essay(essay, spans=spans)
    from arguscope.studies.nemeth_2019.tool import predicting, storing

    ((unit, trained),) = task.needed.items()
    tool = storing.from_bytes(trained.artifact or b"", f"The cached result of {unit}")
    encoder = predicting.encoder_for(tool)
    return lambda essay, spans: predicting.predict(tool, encoder.embed, essay, spans)


def _predicted(analyse: _Analyse, corpus: Corpus, gold_spans: bool) -> Corpus:
    return {
        name: analyse(gold.essay, [c.span for c in gold.components] if gold_spans else None)
        for name, gold in corpus.items()
    }


def _scored(analyse: _Analyse, corpus: Corpus, *, undirected: bool) -> Json:
    result: dict[str, Json] = {"scores": {}}
    for setting, gold_spans in SETTINGS.items():
        predicted = _predicted(analyse, corpus, gold_spans)
        scores = score(corpus, predicted, gold_spans=gold_spans, undirected=undirected)
        result["scores"][setting] = scores
        if not gold_spans:
            name = next(iter(corpus))
            result |= {"essay": name, "overlay": asdict(overlay_of(corpus[name], predicted[name]))}
    return result
