"""A unit's work: score a fold's conclusions against the authors' claims, in all and by class."""

import json
from statistics import fmean

from arguscope.studies.harness.units import Json, Outcome, Task

METEOR, BERTSCORE = "METEOR", "BERTScore"
EACH = "each_bertscore_f1"  # By argument. It gives a spread to a row of one fold.
ALL, CLASSES = "all", ("sufficient", "insufficient")


def left_out_of_smoke() -> list[str]:
    """A smoke run downloads nothing. Other budgets leave out no measure."""
    from arguscope.studies.gurcke_2021.generation.overlap import has_wordnet

    return [BERTSCORE] if has_wordnet() else [METEOR, BERTSCORE]


def score(task: Task) -> Outcome:
    from arguscope.studies.gurcke_2021.generation import overlap

    (needed,) = task.needed.values()
    written, left_out = json.loads(needed.artifact or b""), task.settings["left_out"]
    texts, test = written["conclusions"], task.data["fold"].test
    groups = {
        ALL: test,
        CLASSES[0]: [p for p in test if p.sufficient],
        CLASSES[1]: [p for p in test if not p.sufficient],
    }
    groups = {name: group for name, group in groups.items() if group}
    measures = [overlap.bleu, overlap.rouge] + [overlap.meteor] * (METEOR not in left_out)
    scores: dict[str, Json] = {}
    for name, group in groups.items():
        copied = (overlap.is_mostly_copied(texts[p.id], p.premises) for p in group)
        scores[name] = {
            "length": fmean(written["lengths"][p.id] for p in group),
            "near_copies": 100 * fmean(copied),
        }
        for measure in measures:
            scores[name] |= measure([texts[p.id] for p in group], [p.claim for p in group])
    if BERTSCORE not in left_out:
        from arguscope.studies.gurcke_2021.generation.bertscore import BertScorer, mean_bertscore

        pairs = BertScorer().pairs([texts[p.id] for p in test], [p.claim for p in test])
        by_id = {p.id: pair for p, pair in zip(test, pairs, strict=True)}
        for name, group in groups.items():
            scores[name] |= mean_bertscore([by_id[p.id] for p in group])
            scores[name][EACH] = {p.id: round(by_id[p.id][2], 1) for p in group}
    return Outcome(scores)
