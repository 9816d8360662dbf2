"""The classifiers' tables as Gurcke (2021) gives them, each line with the row that reruns it."""

from dataclasses import dataclass

OVERALL = ("accuracy", "macro_f1", "macro_precision", "macro_recall")
BY_CLASS = ("f1", "precision", "recall")


@dataclass(frozen=True)
class Line:
    label: str
    row: str | None  # None: people's judgements, which were not published.
    figures: str = ""  # Each metric's mean±deviation; empty for a row that the thesis lacks.
    prefix: str = ""  # Of the metrics' names in a unit's result.
    rival: str | None = None  # The row that it is tested against.


def _direct(name: str, data: str, human: str, cnn: str, bert: str) -> list[Line]:
    return [
        *([Line(f"{name}: Human", None, human)] if human else []),
        Line(f"{name}: Majority", f"baselines/{data}/majority"),
        Line(f"{name}: Length", f"baselines/{data}/length"),
        Line(f"{name}: CNN", f"cnn/{data}", cnn),
        Line(f"{name}: BERT", f"direct/{data}", bert, rival=f"cnn/{data}"),
    ]


def _by_class(data: str, **figures: tuple[str, str]) -> list[Line]:
    systems = {
        "human": ("Human", None, None),
        "cnn": ("CNN", f"cnn/{data}", None),
        "bert": ("BERT", f"direct/{data}", f"cnn/{data}"),
        "sep": ("BERT [SEP]", "direct/cp-sep", f"cnn/{data}"),
    }
    return [
        Line(f"{name.title()}: {label}", row, figures[system][side], f"{name}_", rival)
        for side, name in enumerate(("sufficient", "insufficient"))
        for system, (label, row, rival) in systems.items()
        if system in figures
    ]


TABLES = {
    "5.1": [
        *_direct(
            "Full",
            "full",
            ".911±.022 .883±.029 .873±.042 .903±.020",
            ".846±.022 .831±.023 .830±.021 .832±.028",
            ".868±.017 .854±.020 .856±.046 .860±.066",
        ),
        *_direct(
            "Sub",
            "sub",
            ".912±.021 .886±.027 .876±.041 .906±.017",
            ".836±.024 .820±.023 .820±.021 .820±.029",
            ".874±.026 .854±.037 .865±.047 .860±.061",
        ),
        *_direct(
            "C&P",
            "cp",
            "",
            ".805±.040 .778±.037 .807±.049 .752±.031",
            ".837±.034 .811±.041 .831±.049 .800±.056",
        ),
        Line(
            "C&P: BERT [SEP]",
            "direct/cp-sep",
            ".829±.023 .801±.030 .822±.043 .792±.056",
            rival="cnn/cp",
        ),
    ],
    "5.2": _by_class(
        "full",
        human=(".827±.043 .787±.099 .884±.049", ".940±.035 .959±.023 .923±.038"),
        cnn=(".882±.019 .892±.033 .875±.041", ".775±.034 .768±.046 .788±.075"),
        bert=(".899±.015 .915±.037 .886±.047", ".810±.029 .797±.055 .833±.086"),
    ),
    "5.3": _by_class(
        "sub",
        human=(".831±.041 .792±.098 .887±.045", ".941±.014 .960±.021 .924±.037"),
        cnn=(".874±.022 .881±.035 .870±.043", ".761±.036 .759±.045 .770±.075"),
        bert=(".896±.015 .906±.035 .906±.042", ".815±.038 .824±.058 .815±.080"),
    ),
    "5.4": _by_class(
        "cp",
        cnn=(".874±.022 .809±.039 .919±.052", ".673±.035 .806±.082 .584±.059"),
        bert=(".881±.024 .849±.034 .917±.033", ".740±.058 .813±.064 .683±.079"),
        sep=(".875±.017 .845±.031 .909±.034", ".728±.045 .798±.056 .675±.078"),
    ),
    "5.11": [
        Line("P", "indirect/p", ".817±.028 .788±.071 .806±.052 .780±.061", rival="direct/cp"),
        Line("C", "indirect/c", ".641±.036 .553±.063 .582±.048 .567±.144", rival="direct/cp"),
        Line("GC", "indirect/gc", ".632±.025 .532±.043 .560±.038 .544±.106", rival="direct/cp"),
        Line("C+GC", "indirect/c+gc", ".659±.026 .571±.036 .762±.030 .396±.092", rival="direct/cp"),
        Line("C+P", "direct/cp", ".837±.034 .811±.041 .881±.024 .740±.058"),
        Line("GC+P", "indirect/gc+p", ".832±.030 .799±.038 .831±.038 .785±.046", rival="direct/cp"),
        Line(
            "C+GC+P",
            "indirect/c+gc+p",
            ".826±.043 .796±.051 .820±.056 .783±.057",
            rival="direct/cp",
        ),
    ],
}
