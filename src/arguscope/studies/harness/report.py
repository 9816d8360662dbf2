"""`results.json` and the page, made from whatever units have run."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from arguscope.files import write_whole
from arguscope.studies.harness.store import Results, Store
from arguscope.studies.harness.units import Plan, Request


@dataclass(frozen=True)
class Figure:
    """An entry of `results.json`. `fold` is the fold or seed, and 0 where there is only one."""

    table: str
    row: str
    fold: int
    metric: str
    value: float


@dataclass(frozen=True)
class Report:
    """Figures and Markdown, of a whole study or of one section."""

    figures: Sequence[Figure]
    page: str
    pictures: Mapping[str, str] = field(default_factory=dict)  # SVG beside the page, by file name.

    @classmethod
    def joined(cls, parts: Iterable["Report | str"]) -> "Report":
        reports = [cls((), part) if isinstance(part, str) else part for part in parts]
        return cls(
            [figure for report in reports for figure in report.figures],
            "\n\n".join(report.page.strip() for report in reports if report.page) + "\n",
            {name: svg for report in reports for name, svg in report.pictures.items()},
        )


@dataclass(frozen=True)
class Study:
    name: str
    plan: Callable[[Request], Plan]  # Reads the data. It loads no model and writes nothing.
    report: Callable[[Results], Report]  # Must cope with any of the units missing.


def write_report(study: Study, store: Store, page: Path | None = None) -> Path:
    """Write `results.json` and the page, which by default lies beside it. Returns the page."""
    report = study.report(store.results())
    entries = (asdict(figure) | {"value": round(figure.value, 6)} for figure in report.figures)
    lines = ",\n".join(json.dumps(entry, allow_nan=False) for entry in entries)
    write_whole(store.folder / "results.json", f"[\n{lines}\n]\n")
    page = page or store.folder / f"{study.name}.md"
    write_whole(page, report.page)
    for name, picture in report.pictures.items():
        write_whole(page.with_name(name), picture)
    return page
