"""Does an essay get the same analysis however its lines are broken?"""

from collections.abc import Callable, Sequence
from functools import partial

from arguscope.corpora.data_folder import MissingDataError
from arguscope.document import Analysis, Essay, Span
from arguscope.evaluation.alignment import Alignment, overlap_by_half
from arguscope.evaluation.checks.evaluator import Evaluator
from arguscope.evaluation.measures import share
from arguscope.evaluation.scorecard import Scorecard
from arguscope.text import sentences_in, sentences_of

MIN_PARAGRAPHS = 3
SEPARATORS = {"lines": "\n", "block": " "}

# A place in the paragraphed essay, and what is said of it.
_Item = tuple[Span | None, str | None]
_Same = Callable[[Span | None, Span | None], bool]


def layout(evaluator: Evaluator) -> Scorecard:
    """A sentence a line, or one block, against the essay as its writer paragraphed it."""
    originals: dict[str, Analysis] = {}
    for corpus in ("persuade", "ellipse", "forum"):
        for essay in evaluator.corpus_essays(corpus)[: evaluator.limit]:
            if _is_paragraphed((shown := evaluator.as_shown(essay)).essay):
                originals[essay.id] = shown
    if not originals:
        what = f"essay of {MIN_PARAGRAPHS} paragraphs or more in its {evaluator.split} split"
        raise MissingDataError.of(evaluator.data.root, what)

    card = Scorecard.of(f"layout-{evaluator.split}", originals, evaluator.analyzer.model)
    for form, separator in SEPARATORS.items():
        essays = [
            _agreement(original, evaluator.analyze_text(retyped(original.essay, separator)))
            for original in originals.values()
        ]
        for aspect in ("passages", "verdicts", "feedback"):
            name, cases = f"layout_{form}_{aspect}", [essay[aspect] for essay in essays]
            card.add(name, share([[all(items)] for items in cases]), "essay", "as-paragraphed")
            card.add(f"{name}:each", share(cases), "item", "as-paragraphed")
    return card


def retyped(essay: Essay, separator: str) -> str:
    """The essay's sentences with `separator` between them, under its prompt and title."""
    head = [f"Prompt: {essay.prompt}" if essay.prompt else None, essay.title]
    return "\n\n".join([*filter(None, head), separator.join(map(essay.quote, sentences_of(essay)))])


def _is_paragraphed(essay: Essay) -> bool:
    """Whether it has enough paragraphs of more than one sentence to lose something."""
    full = [span for span in essay.paragraphs if len(sentences_in(essay.text, span)) > 1]
    return len(full) >= MIN_PARAGRAPHS


def _agreement(original: Analysis, other: Analysis) -> dict[str, list[bool]]:
    """For each aspect, whether each item of either analysis has its like in the other."""
    text = original.essay.text
    ours, theirs = (_items(analysis, text) for analysis in (original, other))
    same_words = partial(_same_words, text)
    return {
        aspect: _matched(ours[aspect], theirs[aspect], same)
        + _matched(theirs[aspect], ours[aspect], same)
        for aspect, same in (
            ("passages", same_words),
            ("verdicts", overlap_by_half),
            ("feedback", _same_place),
        )
    }


def _items(analysis: Analysis, text: str) -> dict[str, list[_Item]]:
    place = Alignment(analysis.essay.text, text).place
    return {
        "passages": [(place(argument), None) for argument in analysis.arguments],
        "verdicts": [(place(a), a.verdict) for a in analysis.arguments if a.verdict],
        "feedback": [(place(item), item.kind) for item in analysis.feedback if item.leads],
    }


def _matched(items: Sequence[_Item], others: Sequence[_Item], same: _Same) -> list[bool]:
    return [any(said == its and same(span, at) for at, its in others) for span, said in items]


def _same_words(text: str, a: Span | None, b: Span | None) -> bool:
    """Whether the two differ only in spaces and punctuation at their ends."""
    if a is None or b is None:
        return False
    ends = (sorted((a.start, b.start)), sorted((a.end, b.end)))
    return not any(character.isalnum() for low, high in ends for character in text[low:high])


def _same_place(a: Span | None, b: Span | None) -> bool:
    """Feedback on the whole essay may point at no words."""
    return a == b or overlap_by_half(a, b)
