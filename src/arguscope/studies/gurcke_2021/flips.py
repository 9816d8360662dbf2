"""Figure 5.1: the verdicts that flip, in both repetitions, when C&P takes the place of Sub."""

from dataclasses import dataclass
from html import escape

from arguscope.studies.gurcke_2021 import removed
from arguscope.studies.gurcke_2021.chosen import chosen
from arguscope.studies.gurcke_2021.folds import FOLDS, PARTS
from arguscope.studies.harness.report import Figure, Report
from arguscope.studies.harness.store import Results
from arguscope.studies.harness.tables import NOT_RUN, markdown_table

ALL = "All"
PICTURE = "gurcke-2021-flips.svg"
# To right and to wrong. The thesis's text gives the other context only as the remainder.
THESIS = {
    removed.OPPOSING: (5, 30),
    removed.EXAMPLE: (30, 4),
    removed.CONTEXT: (3, 8),
    removed.CONNECTIVES: (8, 49),
    ALL: (46, 91),
}


@dataclass(frozen=True)
class Flips:
    arguments: int
    to_right: int
    to_wrong: int


def count_flips(results: Results) -> dict[str, Flips]:
    """By group, and for `ALL`. Empty until both rows have all their folds."""
    mistakes = []
    for row in ("direct/sub", "direct/cp"):
        if len(folds := chosen(results, row)) < FOLDS:
            return {}
        first, second = (
            {name for fold in range(start, start + PARTS) for name in folds[fold]["wrong"]}
            for start in (0, PARTS)
        )
        mistakes.append((first & second, first | second))
    (always_before, ever_before), (always_after, ever_after) = mistakes
    to_right, to_wrong = always_before - ever_after, always_after - ever_before
    groups = {name: set(results.facts["removed"].get(name, "").split()) for name in removed.GROUPS}
    groups[ALL] = set().union(*groups.values())
    return {
        name: Flips(len(ids), len(ids & to_right), len(ids & to_wrong))
        for name, ids in groups.items()
    }


def flips_section(results: Results) -> Report:
    flips = count_flips(results)
    figures = [
        Figure("figure 5.1", group, 0, metric, value)
        for group, counts in flips.items()
        for metric, value in vars(counts).items()
    ]
    rows = []
    for group in (*removed.GROUPS, ALL):
        arguments, *ours = vars(flips[group]).values() if flips else [NOT_RUN] * 3
        theirs = [f"<br>*{count}*" for count in THESIS.get(group, ())] or ["", ""]
        rows.append([group, arguments, *(f"{a}{b}" for a, b in zip(ours, theirs, strict=True))])
    parts = [
        "## Figure 5.1: verdicts that flip",
        "BERT's verdicts that are the same in both repetitions on Sub, and the opposite in both on "
        "C&P. The thesis grouped them by hand, and its other context is what remains of its "
        f"totals. Here a rule groups them. {removed.RULE}",
        markdown_table(("Removed", "Arguments", "Wrong to right", "Right to wrong"), rows),
    ]
    if not flips:
        return Report.joined(parts)
    picture = f"![The flipped verdicts of the table above, as bars]({PICTURE})"
    return Report.joined([*parts, Report(figures, picture, {PICTURE: _bars(flips)})])


def _bars(flips: dict[str, Flips]) -> str:
    longest = max(max(flips[g].to_right, flips[g].to_wrong, 1) for g in removed.GROUPS)
    shapes = []
    for left, side, colour in ((140, "to_right", "#2a6f97"), (390, "to_wrong", "#b5541c")):
        title = "Wrong to right" if side == "to_right" else "Right to wrong"
        shapes.append(f'<text x="{left}" y="20" font-weight="bold">{title}</text>')
        for line, group in enumerate(removed.GROUPS):
            count, top = getattr(flips[group], side), 32 + 26 * line
            width = round(200 * count / longest)
            shapes += [
                f'<rect x="{left}" y="{top}" width="{width}" height="18" fill="{colour}"/>',
                f'<text x="{left + width + 5}" y="{top + 14}">{count}</text>',
            ]
    for line, group in enumerate(removed.GROUPS):
        shapes.append(f'<text x="10" y="{46 + 26 * line}">{escape(group)}</text>')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="640" height="170" font-size="13" '
        'font-family="sans-serif">\n<rect width="640" height="170" fill="white"/>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )
