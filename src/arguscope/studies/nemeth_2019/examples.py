"""What is classified: ordered pairs of propositions, or single ones."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations
from statistics import fmean
from typing import Literal

from arguscope.corpora.splits import shuffle_key
from arguscope.studies.nemeth_2019.documents import Document, Proposition
from arguscope.studies.nemeth_2019.features.words import tokens_of

Problem = Literal["related", "directed", "stance", "three-way", "type"]

UNRELATED = "non_related"
CLASSES: dict[Problem, tuple[str, ...]] = {
    "related": (UNRELATED, "related"),
    "directed": (UNRELATED, "related"),
    "stance": ("support", "attack"),
    "three-way": (UNRELATED, "support", "attack"),
    "type": ("premise", "claim", "major_claim"),
}


@dataclass(frozen=True, slots=True, eq=False)
class Example:
    """One or two of a document's propositions, by their `indices`, with a class."""

    document: Document
    indices: tuple[int, ...]
    label: str = ""

    @property
    def propositions(self) -> list[Proposition]:
        return [self.document.propositions[index] for index in self.indices]

    @property
    def key(self) -> str:
        return f"{self.document.name} {self.indices}"

    @property
    def mirror_key(self) -> str:
        """The same for a pair and its mirror image."""
        return f"{self.document.name} {sorted(self.indices)}"


def pairs_of(
    documents: Iterable[Document], problem: Problem, max_tokens: int | None = None
) -> list[Example]:
    """Each pair in both orders, with one label for both. For `stance`, the related ones only.

    For `directed`, a pair is related only if its first supports or attacks its second.
    Propositions that are not in the text are left out, as are those above `max_tokens`.
    """
    pairs = []
    for document in documents:
        usable = [
            index
            for index, proposition in enumerate(document.propositions)
            if proposition.place
            and (max_tokens is None or len(tokens_of(proposition.text)) <= max_tokens)
        ]
        directed = {(source, target) for source, target, _ in document.links}
        for indices in permutations(usable, 2):
            label: str = document.undirected.get(frozenset(indices), UNRELATED)
            if problem == "directed":
                label = "related" if indices in directed else UNRELATED
            elif problem == "related" and label != UNRELATED:
                label = "related"
            if label in CLASSES[problem]:
                pairs.append(Example(document, indices, label))
    return pairs


def singles_of(documents: Iterable[Document], *, placed_only: bool) -> list[Example]:
    return [
        Example(document, (index,), proposition.type)
        for document in documents
        for index, proposition in enumerate(document.propositions)
        if proposition.place or not placed_only
    ]


def balanced_pairs(pairs: Sequence[Example]) -> list[Example]:
    """All related pairs, and as many of the others."""
    return _thinned(pairs, UNRELATED, sum(pair.label != UNRELATED for pair in pairs))


def balanced_types(singles: Sequence[Example]) -> list[Example]:
    """Premises cut to the mean size of the other two classes."""
    sizes = Counter(single.label for single in singles)
    return _thinned(singles, "premise", round(fmean((sizes["claim"], sizes["major_claim"]))))


def _thinned(examples: Sequence[Example], label: str, size: int) -> list[Example]:
    many = (example for example in examples if example.label == label)
    kept = set(sorted(many, key=lambda example: shuffle_key(f"balance {example.key}"))[:size])
    return [example for example in examples if example.label != label or example in kept]
