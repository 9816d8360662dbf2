"""The networks of table 7.5 as settings, apart from their code: planning needs no torch."""

from dataclasses import dataclass, replace
from typing import Literal

from arguscope.studies.nemeth_2019.features.shared import GENERABLE, WITHOUT_FULL_TEXT, Group
from arguscope.studies.nemeth_2019.features.tagging import Tagger


@dataclass(frozen=True, slots=True)
class System:
    """A network's settings. The defaults are the thesis's, or else its published code's."""

    # BERT's [CLS] vector, or the mean of its token vectors; or, through an LSTM, each word's
    # vector and tag, or each of BERT's token vectors.
    reads: Literal["cls", "mean", "words", "tokens"] = "cls"
    sentences: bool = True  # Whether it reads the sentence as well as the proposition.
    groups: tuple[Group, ...] = (*GENERABLE, "rst")
    tagger: Tagger = "nltk"
    standardised: bool = False

    units: int = 300
    joint_units: int = 300
    per_step: int = 2
    decrease: float = 0.5
    dropout: float = 0.3
    activation: Literal["relu", "sigmoid"] = "relu"

    optimizer: Literal["adam", "rmsprop"] = "adam"
    # The thesis gives neither the batches nor the rule for stopping. Its code's batches of 5,000
    # make an epoch one step, which takes twice as long and can stop before anything is learnt.
    batch_size: int = 256
    most_epochs: int = 5000
    patience: int = 10  # Epochs without a lower validation loss.

    @property
    def recurrent(self) -> bool:
        return self.reads in ("words", "tokens")

    def without_rst(self) -> "System":
        return replace(self, groups=tuple(group for group in self.groups if group != "rst"))


ALL_FEATURES = System()
NO_SENTENCE_VECTORS = System(sentences=False)
NO_FULL_TEXT = System(groups=WITHOUT_FULL_TEXT)
ONLY_BERT = System(groups=())
PATIENT = System(patience=50)

ARGUE = System(
    reads="words",
    sentences=False,
    groups=("argue",),
    units=16,
    joint_units=500,
    per_step=1,
    dropout=0.0,
    activation="sigmoid",
)
ARGUE_ALL = replace(ARGUE, groups=ALL_FEATURES.groups)
ARGUE_BERT = replace(ARGUE_ALL, reads="tokens")

# What trainer.py of github.com/negedng/argument_BERT sets, which is not what the thesis describes.
# It drops out only between the layers of a step, so with one layer nowhere.
PUBLISHED_TRAINER = System(
    joint_units=600,
    per_step=1,
    dropout=0.0,
    activation="sigmoid",
    optimizer="rmsprop",
    batch_size=5000,
    patience=150,
)
