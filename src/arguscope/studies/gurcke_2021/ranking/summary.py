"""Tables 5.9 and 5.10 and figures 5.3 and 5.4, from the raters' ranks."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean

from arguscope.studies.gurcke_2021.ranking.agreement import (
    Agreement,
    between_ranks,
    between_raters,
    difference_p,
    majority_rank,
    votes_for,
)
from arguscope.studies.gurcke_2021.ranking.filled_sheets import Ranks
from arguscope.studies.gurcke_2021.ranking.key import Key
from arguscope.studies.harness.report import Figure, Report
from arguscope.studies.harness.tables import SIGNIFICANCE, markdown_table

_NONE = "–"


def summary(key: Key, sheets: Mapping[str, Ranks]) -> Report:
    """The ranking study's report. `sheets` holds each rater's ranks under the file's name."""
    raters = list(sheets.values())
    sufficient, insufficient = (
        [question.argument for question in key.questions if question.sufficient == wanted]
        for wanted in (True, False)
    )
    everything = sufficient + insufficient
    listing = [
        (number, f"`{name.replace('`', '')}`", len(ranks), len(everything) - len(ranks))
        for number, (name, ranks) in enumerate(sheets.items(), 1)
    ]
    rank_pairs = combinations(range(1, len(key.systems) + 1), 2)
    return Report.joined(
        [
            "# Ranking study",
            markdown_table(("Rater", "Sheet", "Arguments ranked", "Skipped"), listing),
            "## Table 5.9a: agreement between raters",
            "Kendall's τ, averaged over the arguments that both raters ranked. A star marks a mean "
            f"that differs from zero (one-sample t-test, p < {SIGNIFICANCE}).",
            _raters("5.9a", raters, everything),
            "## Table 5.9b: agreement between ranks",
            "τ on the two conclusions to which one rater gave these ranks.",
            _matrix(
                "5.9b",
                "Rank",
                len(key.systems),
                {pair: between_ranks(raters, *pair) for pair in rank_pairs},
            ),
            "## Table 5.10a: agreement on sufficient arguments",
            _raters("5.10a", raters, sufficient),
            "## Table 5.10b: agreement on insufficient arguments",
            _raters("5.10b", raters, insufficient),
            "## Figure 5.3: majority ranks",
            "How many arguments have each rank as their majority rank. 1 is best.",
            _majorities("figure 5.3", key, raters, everything),
            "## Figure 5.4: majority ranks by class",
            "Sufficient arguments:",
            _majorities("figure 5.4 sufficient", key, raters, sufficient),
            "Insufficient arguments:",
            _majorities("figure 5.4 insufficient", key, raters, insufficient),
            "Sufficient minus insufficient, with a Mann-Whitney test of the majority ranks:",
            _differences(key, raters, sufficient, insufficient),
        ]
    )


def _raters(table: str, raters: Sequence[Ranks], arguments: Sequence[str]) -> Report:
    kept = [{a: ranks[a] for a in arguments if a in ranks} for ranks in raters]
    pairs = combinations(enumerate(kept, 1), 2)
    cells = {(i, j): between_raters(first, second) for (i, first), (j, second) in pairs}
    return _matrix(table, "Rater", len(raters), cells)


def _matrix(
    table: str, what: str, size: int, cells: Mapping[tuple[int, int], Agreement | None]
) -> Report:
    found = {pair: cell for pair, cell in cells.items() if cell}
    if not found:
        return Report((), "No argument was ranked by two raters.")
    figures = [
        Figure(table, f"{what}s {i} and {j}", 0, metric, value)
        for (i, j), cell in found.items()
        for metric, value in (("tau", cell.tau), ("p", cell.p), ("arguments", cell.arguments))
        if value is not None
    ]
    numbers, rows = range(1, size + 1), []
    for i in numbers:
        line = [found.get((min(i, j), max(i, j))) for j in numbers]
        average = _NONE
        if taus := [cell.tau for cell in line if cell]:
            figures.append(Figure(table, f"{what} {i}", 0, "tau", fmean(taus)))
            average = f"{fmean(taus):.2f}"
        rows.append([i, *map(_starred, line), average])
    overall = fmean(cell.tau for cell in found.values())
    figures.append(Figure(table, "Average", 0, "tau", overall))
    rows.append(["Average", *[""] * size, f"{overall:.2f}"])
    return Report(figures, markdown_table((what, *map(str, numbers), "Average"), rows))


def _starred(cell: Agreement | None) -> str:
    if cell is None:
        return _NONE
    return f"{cell.tau:.2f}" + (r"\*" if cell.p is not None and cell.p < SIGNIFICANCE else "")


def _majorities(table: str, key: Key, raters: Sequence[Ranks], arguments: Sequence[str]) -> Report:
    figures, rows = [], []
    for place, system in enumerate(key.systems):
        if not (votes := votes_for(raters, place, arguments)):
            return Report((), "No such argument was ranked.")
        majorities = list(map(majority_rank, votes))
        counts = _counts(key, majorities)
        means = {
            "mean_majority_rank": fmean(majorities),
            "mean_rank": fmean(vote for some in votes for vote in some),
        }
        figures += [Figure(table, system, 0, *entry) for entry in (*counts.items(), *means.items())]
        rows.append([system, *counts.values(), *(f"{mean:.2f}" for mean in means.values())])
    header = (*_header(key), "Mean majority rank", "Mean of all ranks")
    return Report(figures, markdown_table(header, rows))


def _differences(
    key: Key, raters: Sequence[Ranks], sufficient: Sequence[str], insufficient: Sequence[str]
) -> Report:
    figures, rows = [], []
    for place, system in enumerate(key.systems):
        first, second = (
            [majority_rank(votes) for votes in votes_for(raters, place, arguments)]
            for arguments in (sufficient, insufficient)
        )
        if not (first and second):
            return Report((), "This needs ranks for both classes.")
        subtracted = _counts(key, second)
        gaps = {rank: count - subtracted[rank] for rank, count in _counts(key, first).items()}
        mean, p = fmean(first) - fmean(second), difference_p(first, second)
        figures += [
            Figure("figure 5.4", system, 0, metric, value)
            for metric, value in (*gaps.items(), ("mean_majority_rank", mean), ("p", p))
            if value is not None
        ]
        tested = _NONE if p is None else f"{p:.3f}"
        rows.append([system, *(f"{gap:+}" for gap in gaps.values()), f"{mean:+.2f}", tested])
    return Report(figures, markdown_table((*_header(key), "Mean majority rank", "p"), rows))


def _counts(key: Key, majorities: Sequence[int]) -> dict[str, int]:
    return {f"rank_{rank}": majorities.count(rank) for rank in range(1, len(key.systems) + 1)}


def _header(key: Key) -> list[str]:
    return ["Writer", *(f"Rank {rank}" for rank in range(1, len(key.systems) + 1))]
