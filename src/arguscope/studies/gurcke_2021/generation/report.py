"""Tables 5.5 to 5.8, and the page's sections on generation and on the ranking study."""

from collections.abc import Iterator, Mapping, Sequence

from arguscope.studies.gurcke_2021.generation import findings, thesis
from arguscope.studies.gurcke_2021.generation.names import (
    FULL,
    SUFFICIENT,
    ZERO_SHOT,
    row_name,
    unit_name,
)
from arguscope.studies.gurcke_2021.generation.scoring import ALL, BERTSCORE, CLASSES, EACH, METEOR
from arguscope.studies.gurcke_2021.ranking.page import SECTION
from arguscope.studies.harness.report import Figure, Report
from arguscope.studies.harness.store import Results
from arguscope.studies.harness.tables import NOT_RUN, by_fold, markdown_table, spread
from arguscope.studies.harness.units import Json

_BY_CLASS = {ZERO_SHOT: "5.6", FULL: "5.7", SUFFICIENT: "5.8"}
_TITLES = {
    "5.5": "all test arguments",
    "5.6": "by class, zero-shot",
    "5.7": "by class, fine-tuned on Full",
    "5.8": "by class, fine-tuned on sufficient arguments",
}
_COLUMNS = {
    "bleu_1": "BLEU-1",
    "bleu_2": "BLEU-2",
    "bleu_precision_1": "P1",
    "bleu_precision_2": "P2",
    "rouge_1": "R1",
    "rouge_2": "R2",
    "meteor": "M",
    "bertscore_precision": "BS-P",
    "bertscore_recall": "BS-R",
    "bertscore_f1": "BS-F1",
    "bertscore_f1_error": "SE",
    "length": "Length",
    "near_copies": "Copies",
}
_WHY_LEFT_OUT = {
    METEOR: "NLTK found no WordNet; `python -m nltk.downloader wordnet` installs it.",
    BERTSCORE: "a smoke run does not download roberta-large. The findings rest on it.",
}

_INTRODUCTION = """\
## Conclusion generation

A BART reads an argument's premises, joined as sentences, and writes a conclusion with a beam of 4.
It is scored against the author's claim, on the published folds of C&P: zero-shot, fine-tuned on
all of a fold's training arguments (Full), and on the sufficient ones alone (Suff.). `--generator`
names other BARTs; the first one's conclusions feed table 5.11. Ours are means ± standard
deviations over folds; of the thesis's deviations, that of its main measure is quoted."""

_MEASURES = """\
| Column | Measure |
|---|---|
| BLEU-1, BLEU-2 | sacreBLEU over a fold, up to unigrams and bigrams, with the brevity penalty |
| P1, P2 | BLEU's unigram and bigram precisions. The thesis's B1 and B2 stand here: as whole BLEU \
scores, its 26.5 and 4.06 would need a bigram precision under 1, beside a ROUGE-2 of 4.44 |
| R1, R2 | ROUGE F, stemmed. The thesis calls them recall, but its figures rise as the texts get \
shorter, which suggests F |
| M | NLTK's METEOR with WordNet, on words split at white space |
| BS-P, BS-R, BS-F1 | BERTScore from layer 17 of roberta-large, without idf, rescaled with the \
baseline published with bert-score (Zhang et al. 2020) |
| SE | The standard error of a fold's BS-F1, over its arguments |
| Copies | The percentage of conclusions with most of their words in sentences that nearly copy a \
premise, by the rule of [the feature](../conclusions.md). Unlike the feature, the study does not \
steer away from them |
| Length | The model's tokens, with its three markers. Counted so, the authors' claims have the \
thesis's mean of 19.3 |"""

_DIFFERENCES = """\
The thesis tunes all weights of three large BARTs for 3 epochs, with 5 trials on each of 10 folds. \
The table gives this run's plan. At every budget:

- A search chooses the epoch and the trial by the loss on the development arguments; the thesis \
names no measure. Without a search the last epoch is kept, as for the feature's adapter.
- A training argument that repeats a test argument or its claim is left out, as the corpus holds \
some essays twice.
- Attention and activation dropout are off. A summariser's least length is lifted, and a word \
must follow the opening marker; the other decoding settings are the publisher's.
- Where two models differ in size or in epochs, so does more than their pre-training, and a \
comparison between them says little about transfer."""


def report(results: Results) -> Report:
    facts = results.facts.get("generation", {})
    rows = facts.get("rows", ())
    figures, each = [], dict[tuple[str, str], dict[tuple[int, str], float]]()
    for table, name, fold, scores in (found for row in rows for found in _scores(results, row)):
        figures += [Figure(table, name, fold, m, scores[m]) for m in _COLUMNS if m in scores]
        for argument, score in scores.get(EACH, {}).items():
            each.setdefault((table, name), {})[fold, argument] = score
    models = list(dict.fromkeys([*(row["model"] for row in rows), *thesis.MODELS]))
    parts = [_INTRODUCTION, _MEASURES]
    parts += [
        f"**{name} is left out**: {_WHY_LEFT_OUT[name]}" for name in facts.get("left_out", ())
    ]
    for table, title in _TITLES.items():
        parts += [f"### Table {table}: {title}", _table(figures, table, models)]
    parts += ["### What differed in generation", _DIFFERENCES, _plan_table(rows)]
    parts += [
        "### Findings on generation",
        findings.RULES,
        findings.findings_table(figures, each, models),
    ]
    return Report(figures, "\n\n".join([*parts, SECTION]))


def _scores(results: Results, row: Mapping[str, Json]) -> Iterator[tuple[str, str, int, Json]]:
    """Each with its table, its row there and its fold."""
    model, training = row["model"], row["training"]
    for fold in range(row["folds"]):
        if saved := results.saved.get(f"{unit_name(model, training, fold)}/scores"):
            for group, scores in saved.result.items():
                table, setting = ("5.5", training) if group == ALL else (_BY_CLASS[training], group)
                if len(each := scores.get(EACH, {})) > 1:
                    scores = scores | {"bertscore_f1_error": findings.standard_error(each.values())}
                yield table, row_name(model, setting), fold, scores


def _table(figures: Sequence[Figure], table: str, models: Sequence[str]) -> str:
    if table == "5.5":
        order = [(model, training) for training in _BY_CLASS for model in models]
    else:
        order = [(model, group) for model in models for group in CLASSES]
    rows = []
    for model, setting in order:
        name = row_name(model, setting)
        ours = [by_fold(figures, table, name, metric) for metric in _COLUMNS]
        if folds := max(map(len, ours)):
            source = f"ours, {folds} fold{'s' * (folds > 1)}"
            rows.append([name, source, *(spread(values, 1) for values in ours)])
        else:
            rows.append([name, f"ours: {NOT_RUN}", *[""] * len(_COLUMNS)])
        if theirs := thesis.quoted(table, model, setting):
            rows.append(["", "thesis", *(theirs.get(metric, "–") for metric in _COLUMNS)])
    return markdown_table(("Row", "Source", *_COLUMNS.values()), rows)


def _plan_table(rows: Sequence[Mapping[str, Json]]) -> str:
    lines = [
        (row_name(row["model"], row["training"]), row["folds"], row["max_tokens"], _tuning(row))
        for row in rows
    ]
    return markdown_table(("Row", "Folds", "Most tokens", "Fine-tuning"), lines)


def _tuning(row: Mapping[str, Json]) -> str:
    if not (tuning := row["tuning"]):
        return "none"
    parts = [f"a rank-{tuning['rank']} adapter (LoRA)" if tuning["rank"] else "all weights"]
    if frozen := tuning.get("frozen_layers"):
        parts.append(f"the lowest {frozen} encoder layers frozen")
    parts.append(f"{tuning['epochs']} epoch{'s' * (tuning['epochs'] > 1)}")
    for name in ("batch_size", "learning_rate"):
        bounds = row["search"].get(name)
        value = f"{bounds['low']:g} to {bounds['high']:g}" if bounds else f"{tuning[name]:g}"
        parts.append(f"{name.replace('_', ' ')} {value}")
    parts.append(f"{row['trials']} trials" if row["search"] else "no search")
    if row["most_pairs"]:
        parts.append(f"at most {row['most_pairs']} arguments")
    return ", ".join(parts)
