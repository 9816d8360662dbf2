"""Which examples an experiment has, and how they are split."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from arguscope.errors import InputError
from arguscope.studies.nemeth_2019.documents import Document
from arguscope.studies.nemeth_2019.examples import (
    Example,
    Problem,
    balanced_pairs,
    balanced_types,
    pairs_of,
    singles_of,
)
from arguscope.studies.nemeth_2019.splits import Grain, Split, held_out

Corpora = Mapping[str, Sequence[Document]]

# The test set of a setup's `also_tested_on`.
ELSEWHERE = "elsewhere"


@dataclass(frozen=True, slots=True)
class Setup:
    problem: Problem = "related"
    balanced: bool = True
    corpora: tuple[str, ...] = ("essays",)
    also_tested_on: str | None = None  # A corpus of which nothing is trained on.
    grains: tuple[Grain, ...] = ("random",)
    folds: int = 10
    # The thesis's loader drops longer propositions from the pairs, and its counts reflect that.
    most_tokens: int | None = 30

    def examples(self, corpora: Corpora) -> list[Example]:
        if self.problem != "type":
            return [pair for name in self.corpora for pair in self._pairs(corpora[name])]
        # Features of the full text are left out where corpora are merged, so none needs a place.
        documents = (document for name in self.corpora for document in corpora[name])
        singles = singles_of(documents, placed_only=len(self.corpora) == 1)
        return balanced_types(singles) if self.balanced else singles

    def split(self, corpora: Corpora, fold: int) -> Split:
        split = held_out(self.examples(corpora), self.grains, fold, self.folds)
        tests = dict(split.tests)
        if self.also_tested_on:
            tests[ELSEWHERE] = self._pairs(corpora[self.also_tested_on])
        if not (split.train and all(tests.values())):
            raise InputError(
                "There are too few annotated essays or maps to split. Give the whole corpora."
            )
        return Split(split.train, tests)

    def _pairs(self, documents: Sequence[Document]) -> list[Example]:
        pairs = pairs_of(documents, self.problem, self.most_tokens)
        return balanced_pairs(pairs) if self.balanced else pairs


BALANCED = Setup()
UNBALANCED = Setup(balanced=False)
DIRECTED = Setup("directed")
STANCE = Setup("stance", balanced=False)
THREE_WAY = Setup("three-way")
TYPES = Setup("type", balanced=False, folds=5)
MERGED_TYPES = Setup("type", corpora=("essays", "araucaria"), folds=4)
MERGED = Setup(corpora=("essays", "araucaria"))
TO_ARAUCARIA = Setup(also_tested_on="araucaria", grains=())
TO_ESSAYS = Setup(corpora=("araucaria",), also_tested_on="essays", grains=())
# One model, tested on pairs whose essay it never saw, whose essay it saw, and split at random.
LEAKS = Setup(grains=("essays", "mirrors", "random"))
