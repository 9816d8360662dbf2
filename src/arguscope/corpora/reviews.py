"""Reviews: what a writing teacher would say of an essay, as offsets into its text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from arguscope.corpora.tables import read_json_lines
from arguscope.document import Fault, Span, Strength
from arguscope.errors import InputError
from arguscope.model.labels import FUNCTION_LETTERS, GRADE_SCALE

# The guide's names for two kinds of fault.
KINDS_BY_GUIDE_NAME = {"no_point": "no_claim", "unsupported": "unsupported_claim"}


@dataclass(frozen=True, slots=True)
class Objection:
    span: Span
    answer: Span | None


@dataclass(frozen=True, slots=True)
class ReviewedPassage:
    """A passage with no fault is sound. Not every review gives the last three fields.

    `grade` runs from 1 to 6. `functions` has the start of each sentence, and a letter for its job.
    """

    span: Span
    point: Span | None
    faults: tuple[Fault, ...]
    strength: Strength | None = None
    grade: int | None = None
    functions: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Review:
    """`restated` is None where the review does not say which sentences repeat the thesis."""

    id: str
    thesis: Span | None
    objections: tuple[Objection, ...]
    passages: tuple[ReviewedPassage, ...]
    restated: tuple[Span, ...] | None = None

    @property
    def end(self) -> int:
        """How far into the text it reaches."""
        spans = [self.thesis, *(passage.span for passage in self.passages)]
        spans += [span for o in self.objections for span in (o.span, o.answer)]
        return max((span.end for span in spans if span), default=0)


def read_reviews(paths: Iterable[Path]) -> list[Review]:
    """The reviews in these JSON Lines files, or folders of them. A copy counts once."""
    fields = "id, thesis, objections and passages, whose grades and functions are known ones"
    found = (review for path in _files(paths) for review in read_json_lines(path, _review, fields))
    return list(dict.fromkeys(found))


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not (files := sorted(path.glob("*.jsonl")) if path.is_dir() else [path]):
            raise InputError(f"{path} holds no .jsonl file. Give the folder of the reviews.")
        yield from files


def _review(row: Any) -> Review:
    return Review(
        str(row["id"]),
        _span(row["thesis"]),
        tuple(Objection(Span(*o["span"]), _span(o["answer"])) for o in row["objections"]),
        tuple(map(_passage, row["passages"])),
        tuple(Span(*span) for span in row["restated"]) if "restated" in row else None,
    )


def _passage(row: Any) -> ReviewedPassage:
    faults = (
        Fault(KINDS_BY_GUIDE_NAME.get(fault["kind"], fault["kind"]), *fault["span"])  # type: ignore[arg-type]
        for fault in row["faults"]
    )
    good = row.get("strength")
    strength = good and Strength(good["kind"], *good["span"])
    functions = tuple((int(start), str(letter)) for start, letter in row.get("functions", ()))
    grade = row.get("grade")
    if grade not in (None, *GRADE_SCALE) or any(
        job not in set(FUNCTION_LETTERS) for _, job in functions
    ):
        raise ValueError("a grade or a function is unknown")
    span, point = Span(*row["span"]), _span(row["point"])
    return ReviewedPassage(span, point, tuple(faults), strength, grade, functions)


def _span(offsets: list[int] | None) -> Span | None:
    return None if offsets is None else Span(*offsets)
