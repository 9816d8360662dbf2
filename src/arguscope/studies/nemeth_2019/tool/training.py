"""The trainer: one network for the types of propositions, and one for three-way relations."""

from collections.abc import Sequence
from dataclasses import dataclass

from arguscope.errors import InputError
from arguscope.studies.nemeth_2019.documents import Document
from arguscope.studies.nemeth_2019.examples import (
    CLASSES,
    UNRELATED,
    balanced_pairs,
    pairs_of,
    singles_of,
)
from arguscope.studies.nemeth_2019.features.embeddings import Embeddings
from arguscope.studies.nemeth_2019.inputs import Sources
from arguscope.studies.nemeth_2019.systems import System
from arguscope.studies.nemeth_2019.training import TrainedNetwork, train_network


@dataclass(frozen=True, slots=True)
class Tool:
    """Two networks, and the name of their frozen encoder, which `fingerprint` tells from others."""

    types: TrainedNetwork
    relations: TrainedNetwork
    encoder: str
    fingerprint: str

    @property
    def system(self) -> System:
        return self.types.system


def check_trainable(documents: Sequence[Document]) -> None:
    labels = {pair.label for pair in pairs_of(documents, "related")}
    if len(documents) < 2 or labels != {UNRELATED, "related"}:
        raise InputError(
            "Training needs two or more documents, with related and unrelated propositions "
            "that stand in their <OriginalText>. Add such documents."
        )


def train_networks(
    documents: Sequence[Document], system: System, embeddings: Embeddings, seed: int
) -> tuple[TrainedNetwork, TrainedNetwork]:
    """Those for types and for relations. The second learns from balanced pairs in both orders."""
    check_trainable(documents)
    sources = Sources(embeddings)
    singles = singles_of(documents, placed_only="full-text" in system.groups)
    pairs = balanced_pairs(pairs_of(documents, "three-way"))
    # The tool is for new essays, so whole essays decide when to stop.
    return (
        train_network(system, singles, CLASSES["type"], sources, validation="essays", seed=seed),
        train_network(system, pairs, CLASSES["three-way"], sources, validation="essays", seed=seed),
    )
