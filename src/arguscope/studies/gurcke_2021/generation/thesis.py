"""The means that Gurcke (2021) reports in tables 5.5 to 5.8, and the main measure's spread."""

from arguscope.studies.gurcke_2021.generation.names import FULL, SUFFICIENT, ZERO_SHOT

MODELS = LARGE, CNN, XSUM = "bart-large", "bart-large-cnn", "bart-large-xsum"
_METRICS = (
    "bleu_precision_1",
    "bleu_precision_2",
    "rouge_1",
    "rouge_2",
    "meteor",
    "bertscore_precision",
    "bertscore_recall",
    "bertscore_f1",
    "length",
)
_TABLES = {
    "5.5": {
        (LARGE, ZERO_SHOT): (11.5, 1.71, 15.9, 2.74, 15.8, 7.22, 24.1, 15.6, 52.8),
        (CNN, ZERO_SHOT): (13.7, 1.99, 18.4, 3.15, 16.8, 13.6, 28.0, 20.7, 43.8),
        (XSUM, ZERO_SHOT): (19.7, 2.44, 20.0, 3.32, 14.2, 19.9, 26.8, 23.4, 25.9),
        (LARGE, FULL): (26.5, 4.06, 21.5, 4.44, 13.4, 32.9, 28.4, 30.6, 17.2),
        (CNN, FULL): (24.7, 3.63, 20.2, 4.04, 12.8, 30.8, 27.9, 29.4, 17.9),
        (XSUM, FULL): (27.9, 4.21, 21.1, 4.23, 12.4, 34.5, 28.0, 31.2, 15.8),
        (LARGE, SUFFICIENT): (25.5, 3.84, 20.7, 4.09, 12.9, 32.2, 28.2, 30.2, 17.6),
        (CNN, SUFFICIENT): (24.2, 3.44, 20.5, 3.92, 13.2, 29.6, 27.9, 28.8, 18.6),
        (XSUM, SUFFICIENT): (25.9, 3.86, 21.0, 4.19, 13.1, 32.7, 28.6, 30.7, 17.2),
    },
    "5.6": {
        (LARGE, "sufficient"): (11.9, 1.79, 16.0, 2.75, 15.5, 8.62, 24.0, 16.2, 50.3),
        (LARGE, "insufficient"): (10.7, 1.59, 15.8, 2.72, 16.3, 4.49, 24.4, 14.3, 57.6),
        (CNN, "sufficient"): (14.4, 2.06, 18.9, 3.20, 16.8, 14.9, 28.1, 21.5, 41.7),
        (CNN, "insufficient"): (12.5, 1.89, 17.5, 3.01, 17.0, 11.1, 27.7, 19.3, 47.7),
        (XSUM, "sufficient"): (19.9, 2.55, 20.0, 3.32, 14.3, 19.7, 26.4, 23.1, 26.2),
        (XSUM, "insufficient"): (19.4, 2.20, 19.8, 3.29, 14.0, 20.4, 27.5, 24.0, 25.3),
    },
    "5.7": {
        (LARGE, "sufficient"): (26.6, 4.01, 21.4, 4.32, 13.3, 32.5, 27.9, 30.3, 17.3),
        (LARGE, "insufficient"): (26.1, 4.01, 21.5, 4.63, 13.5, 33.5, 29.2, 31.4, 17.1),
        (CNN, "sufficient"): (24.8, 3.65, 20.0, 3.99, 12.6, 30.8, 27.5, 29.2, 17.9),
        (CNN, "insufficient"): (24.5, 3.59, 20.6, 4.07, 13.1, 31.0, 28.6, 29.8, 18.1),
        (XSUM, "sufficient"): (28.4, 4.24, 21.2, 4.24, 12.3, 34.6, 27.6, 31.1, 15.8),
        (XSUM, "insufficient"): (27.0, 4.13, 20.9, 4.16, 12.6, 34.2, 28.7, 31.5, 15.9),
    },
    "5.8": {
        (LARGE, "sufficient"): (25.5, 3.81, 20.6, 3.97, 12.9, 31.8, 27.8, 29.9, 17.7),
        (LARGE, "insufficient"): (25.4, 3.91, 21.0, 4.27, 13.0, 32.9, 28.9, 31.0, 17.3),
        (CNN, "sufficient"): (24.8, 3.59, 20.8, 3.99, 13.3, 30.1, 27.9, 29.1, 18.5),
        (CNN, "insufficient"): (23.1, 3.16, 20.0, 3.68, 13.0, 28.6, 27.8, 28.7, 18.9),
        (XSUM, "sufficient"): (26.3, 4.01, 21.2, 4.14, 13.2, 32.7, 28.5, 30.6, 17.3),
        (XSUM, "insufficient"): (25.1, 3.57, 20.6, 4.23, 13.0, 32.7, 28.8, 30.8, 17.1),
    },
}
# Of BERTScore F1 between folds, for the rows in that order. From tables A.2, A.4, A.6 and A.8.
_DEVIATIONS = {
    "5.5": (0.551, 0.341, 0.893, 0.609, 1.26, 0.709, 1.05, 1.26, 1.13),
    "5.6": (0.566, 1.16, 0.505, 0.727, 0.903, 1.38),
    "5.7": (0.429, 1.30, 1.15, 2.15, 1.04, 0.964),
    "5.8": (0.806, 2.13, 1.01, 1.84, 1.43, 1.17),
}


def quoted(table: str, model: str, setting: str) -> dict[str, str]:
    """What is `reported`, as a table's cells."""
    cells = {metric: str(mean) for metric, mean in reported(table, model, setting).items()}
    if cells:
        deviation = _DEVIATIONS[table][list(_TABLES[table]).index((model, setting))]
        cells["bertscore_f1"] += f" ± {deviation:.1f}"
    return cells


def reported(table: str, model: str, setting: str) -> dict[str, float]:
    """By metric. Empty for a model that the thesis does not have."""
    return dict(zip(_METRICS, _TABLES[table].get((model, setting), ()), strict=False))
