"""What each epoch of each stage learns from."""

from collections.abc import Mapping
from random import Random

from arguscope.corpora.essays import Corpus
from arguscope.training.examples import Example, examples_of
from arguscope.training.recipe import Stage
from arguscope.training.variation import varied


class Curriculum:
    def __init__(self, essays: Corpus, prompts: Mapping[str, str]) -> None:
        self._essays = {name: examples_of(gold) for name, gold in essays.items()}
        self._prompts = prompts

    def draw(self, stage: Stage, random: Random) -> list[Example]:
        return [
            example
            for name, essay in self._essays.items()
            for example in varied(essay, self._prompts.get(name), stage.variation, random)
        ]
