"""The one table on the test essays, and figure 7.1."""

from collections.abc import Sequence
from statistics import fmean

from pydantic import TypeAdapter

from arguscope.studies.harness.report import Figure, Report
from arguscope.studies.harness.saved import Saved
from arguscope.studies.harness.store import Results
from arguscope.studies.harness.tables import NOT_RUN, markdown_table, spread
from arguscope.studies.nemeth_2019.comparison.work import SETTINGS
from arguscope.studies.nemeth_2019.overlay.drawing import draw
from arguscope.studies.nemeth_2019.overlay.graph import Overlay, overlay_caption
from arguscope.studies.nemeth_2019.page.tables import NONE

_TOOL, _SHIPPED = "Németh's tool", "Shipped model"
_MEASURES = (
    *("component", "half_component", "link", "half_link", "related"),
    *("type", "linked", "stance"),
)
_ONLY_FOR = {
    "raw text": ("half_component", "half_link"),
    "gold spans": ("type", "linked", "stance"),
}


def _systems(results: Results) -> dict[str, str]:
    return {
        "Majority": "majority",
        "Heuristic": "heuristic",
        _TOOL: "tool",
        f"{_TOOL} without full-text features": "tool-local",
        _SHIPPED: f"shipped-{results.facts['shipped']}",
    }


def _units(results: Results, system: str) -> list[Saved]:
    return results.matching(f"test/{system}") + results.matching(f"test/{system}/*")


def comparison_table(results: Results) -> Report:
    figures: list[Figure] = []
    lines = []
    for setting in SETTINGS:
        foreign = {m for other, only in _ONLY_FOR.items() if other != setting for m in only}
        for label, system in _systems(results).items():
            row, units = f"{label} ({setting})", _units(results, system)
            for fold, unit in _by_fold(units).items():
                for measure, parts in unit.result["scores"][setting].items():
                    figures += [
                        Figure("test", row, fold, f"{measure}_f1_{part}".removesuffix("_value"), v)
                        for part, v in parts.items()
                    ]
            cells = [NONE if m in foreign else _cell(units, setting, m) for m in _MEASURES]
            speed = NOT_RUN
            if timed := results.saved.get(f"speed/{system}"):
                rate = timed.result["essays_a_second"][setting]
                figures.append(Figure("test", row, 0, "essays_a_second", rate))
                speed = f"{rate:,.{0 if rate >= 100 else 2}f}"
            lines.append([setting.capitalize(), label, *cells, speed])
    header = ["Input", "System", *(f"`{measure}`" for measure in _MEASURES), "Essays a second"]
    return Report(figures, markdown_table(header, lines) + _on_what(results))


def gist(results: Results) -> str:
    """The thesis's own measure for three systems, once all of them have run."""
    scores = [
        [unit.result["scores"]["raw text"]["related"]["value"] for unit in _units(results, system)]
        for system in (_systems(results)[_SHIPPED], "tool", "heuristic")
    ]
    if not all(scores):
        return ""
    shipped, tool, heuristic = (round(100 * fmean(values)) for values in scores)
    return (
        f"From raw text, on the thesis's measure of relations (`related`), the shipped model "
        f"scores {shipped} to the rebuild's {tool}, while a plain heuristic scores {heuristic}."
    )


def overlays(results: Results) -> Report:
    figures: list[Figure] = []
    parts, pictures = [], {}
    for label, name in ((_TOOL, "tool"), (_SHIPPED, "shipped")):
        if not (units := _units(results, _systems(results)[label])):
            parts.append(f"{label}: {NOT_RUN}.")
            continue
        overlay = TypeAdapter(Overlay).validate_python(units[0].result["overlay"])
        figures += [Figure("figure 7.1", label, 0, m, v) for m, v in overlay.counts().items()]
        title, file = f"{label} on {units[0].result['essay']}", f"nemeth-2019-{name}.svg"
        pictures[file] = draw(overlay, title)
        parts.append(f"![{title}: {overlay_caption(overlay)}]({file})")
    return Report(figures, "\n\n".join(parts), pictures)


def _by_fold(units: Sequence[Saved]) -> dict[int, Saved]:
    return {unit.settings.get("fold", 0): unit for unit in units}


def _cell(units: Sequence[Saved], setting: str, measure: str) -> str:
    scores = [s for unit in units if (s := unit.result["scores"][setting].get(measure))]
    mean = spread({at: score["value"] for at, score in enumerate(scores)}, 2)
    if not scores or not all("low" in score for score in scores):
        return mean
    low, high = (fmean(score[end] for score in scores) for end in ("low", "high"))
    return f"{mean} ({low:.2f}–{high:.2f})" if high > low else mean


def _on_what(results: Results) -> str:
    if not (timed := results.matching("speed/*")):
        return ""
    used = sorted({unit.hardware for unit in timed})
    machines = "; ".join(used) + (". Those of different machines do not compare" * (len(used) > 1))
    return (
        f"\n\nSpeeds are of the first {timed[0].result['essays']} essays, one at a time, with the "
        f"model loaded and no vectors cached, on: {machines}."
    )
