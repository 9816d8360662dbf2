"""The reviewer's reading of a whole essay: its thesis, its blocks, and who is on which side."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from arguscope.model import labels
from arguscope.model.bundle import REVIEWER
from arguscope.model.calibration import Decoding, log_softmax, logit_of
from arguscope.model.encoding import Indices, Scores
from arguscope.model.inputs import Body, EncodedBody, Flags, run_numbers, runs_of
from arguscope.model.runtime import Runtime


@dataclass(frozen=True)
class Reading:
    """The reviewer's logits, and what `decoding` makes of them."""

    body: Body
    encoded: EncodedBody
    decoding: Decoding
    words: Scores
    tags: Scores
    other_side: Scores
    states: Scores
    roles: Scores
    essay: Scores
    similarity: Scores

    @cached_property
    def thesis_probabilities(self) -> NDArray[np.float64]:
        """For each sentence, that it first states the thesis; and last, that none does."""
        choices = np.append(self.roles[:, labels.THESIS], self.essay[labels.NO_THESIS])
        return np.exp(log_softmax(choices))

    @cached_property
    def thesis(self) -> int | None:
        """The sentence that states it."""
        if self.thesis_probabilities[-1] >= self.decoding.no_thesis:
            return None
        return int(self.thesis_probabilities[:-1].argmax())

    @property
    def is_off_question(self) -> bool:
        return bool(self.essay[labels.OFF_QUESTION] > logit_of(self.decoding.off_question))

    @cached_property
    def opens(self) -> Flags:
        """The sentences that begin a block: a passage, or a stretch between passages."""
        return self.roles[:, labels.OPENS] > 0

    @cached_property
    def blocks(self) -> Indices:
        return runs_of(self.opens)

    @cached_property
    def block_of(self) -> Indices:
        return run_numbers(self.opens)

    @cached_property
    def role_probabilities(self) -> Scores:
        """For each sentence and role. The thesis has its own."""
        probabilities: Scores = np.exp(-np.logaddexp(0, -self.roles))
        return probabilities

    @cached_property
    def is_passage(self) -> Flags:
        """For each block."""
        inside = self.role_probabilities[:, labels.IN_PASSAGE]
        shares = np.array([inside[first : last + 1].mean() for first, last in self.blocks])
        return shares > self.decoding.passage

    @cached_property
    def opposition(self) -> Scores:
        """For each word, by how much it is the other side's. Below 0, it is the writer's."""
        return (self.other_side - logit_of(self.decoding.other_side)).clip(-3, 3)

    @cached_property
    def answers(self) -> Flags:
        """The sentences that reply to an objection."""
        return self.roles[:, labels.ANSWER] > logit_of(self.decoding.answer)


def read(runtime: Runtime, body: Body, encoded: EncodedBody, decoding: Decoding) -> Reading:
    topic, both = runtime.vectors(encoded.words)
    words, embeddings = np.hsplit(both, 2)
    outputs = runtime.run_one(
        REVIEWER,
        words=words,
        embeddings=embeddings,
        topic=topic,
        sentences=encoded.sentences,
        sentence_of=encoded.sentence_of,
        breaks=body.layout(),
    )
    return Reading(body, encoded, decoding, words, *outputs)


def best_run(gains: Scores) -> tuple[int, int]:
    """The first and last index of the run with the largest sum, which holds at least one."""
    sums = np.append(0, np.cumsum(gains))
    last = int((sums[1:] - np.minimum.accumulate(sums[:-1])).argmax())
    return int(sums[: last + 1].argmin()), last
