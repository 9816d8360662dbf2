"""What the model reads: one paragraph, with its place in the essay and the essay's topic."""

from dataclasses import dataclass
from typing import Literal

from arguscope.document import Essay

Place = Literal["introduction", "body", "conclusion", "text"]

# A shorter text has no room for an introduction, a body and a conclusion.
FEWEST_PARAGRAPHS_WITH_PLACES = 3


@dataclass(frozen=True, slots=True)
class Passage:
    """The whole input of one encoder pass: equal passages get equal scores."""

    place: Place
    topic: str
    text: str


def place_of(index: int, paragraph_count: int) -> Place:
    if paragraph_count < FEWEST_PARAGRAPHS_WITH_PLACES:
        return "text"
    if index == 0:
        return "introduction"
    return "conclusion" if index == paragraph_count - 1 else "body"


def passages_of(essay: Essay, prompt: str | None = None) -> list[Passage]:
    """One passage for each paragraph. The topic is the assignment, else the title."""
    topic = prompt or essay.title or ""
    return [
        Passage(place_of(index, len(essay.paragraphs)), topic, essay.quote(span))
        for index, span in enumerate(essay.paragraphs)
    ]
