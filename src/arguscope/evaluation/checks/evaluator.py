"""What the checks share: one model on one split of a data folder."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Literal

from arguscope.analyzer import Analyzer
from arguscope.corpora.data_folder import DataFolder, MissingDataError
from arguscope.corpora.essays import Corpus, read_corpus
from arguscope.corpora.persuade import PupilEssay, persuade_split, read_persuade
from arguscope.corpora.reviewed import CorpusEssay, read_held_out_essays
from arguscope.corpora.reviews import Review
from arguscope.corpora.splits import Split
from arguscope.document import Analysis, Essay
from arguscope.errors import InputError
from arguscope.evaluation.scorecard import Scorecard
from arguscope.evaluation.scoring import predict
from arguscope.readers.documents import read_text

_REFUSED = Analysis(Essay("", ()))


@dataclass(frozen=True)
class Evaluator:
    """A model with a split's corpora, each read and analysed once.

    `limit` is the most texts of each corpus that the model reads. `scored` fills with those that
    it has read, by name.
    """

    analyzer: Analyzer
    data: DataFolder
    split: Literal["dev", "test"]
    limit: int | None = None
    reviews: Sequence[Review] = ()
    scored: dict[str, Essay] = field(default_factory=dict, init=False)
    _shown: dict[str, Analysis] = field(default_factory=dict, init=False)

    def analyze(self, name: str, essay: Essay) -> Analysis:
        """Analyse a corpus's essay as it stands, so that the corpus's offsets hold."""
        self.scored[name] = essay
        return self.analyzer.analyze_essay(essay)

    def analyze_text(self, text: str) -> Analysis:
        """Read and analyse a text with default settings. If it is refused, nothing is found."""
        try:
            return self.analyzer.analyze_essay(read_text(text))
        except InputError:
            return _REFUSED

    def as_shown(self, essay: CorpusEssay) -> Analysis:
        """What the writer of a corpus's essay would be shown."""
        if essay.id not in self._shown:
            self._shown[essay.id] = self.analyze_text(essay.text)
            self.scored[essay.id] = self._shown[essay.id].essay
        return self._shown[essay.id]

    @property
    def refused(self) -> list[str]:
        return [name for name, analysis in self._shown.items() if analysis is _REFUSED]

    def corpus_essays(self, corpus: str) -> list[CorpusEssay]:
        """The split's essays of PERSUADE, ELLIPSE or the forum, whatever the limit."""
        return [essay for essay in self._corpus_essays if essay.corpus == corpus]

    @cached_property
    def _corpus_essays(self) -> list[CorpusEssay]:
        return read_held_out_essays(self.data, self.split)

    @cached_property
    def all_essays(self) -> Corpus:
        """The split's forum essays, whatever the limit."""
        return self._essays_of(self.split)

    @cached_property
    def essays(self) -> Corpus:
        return dict(islice(self.all_essays.items(), self.limit))

    @cached_property
    def training_essays(self) -> list[Analysis]:
        """The forum essays on which baselines are fitted; none if the folder lists none."""
        try:
            return list(self._essays_of("train").values())
        except MissingDataError:
            return []

    @cached_property
    def predictions(self) -> Corpus:
        return self._predict(gold_spans=False)

    @cached_property
    def predictions_on_gold_spans(self) -> Corpus:
        return self._predict(gold_spans=True)

    @property
    def essay_pairs(self) -> list[tuple[Analysis, Analysis]]:
        return [(gold, self.predictions[name]) for name, gold in self.essays.items()]

    def essay_card(self) -> Scorecard:
        return Scorecard.of(f"aae2-{self.split}", self.essays, self.analyzer.model)

    def sufficiency_card(self) -> Scorecard:
        """The card of a check that cannot run without the sufficiency labels."""
        self.data.find("sufficiency")
        return self.essay_card()

    @cached_property
    def pupil_split(self) -> dict[Split, list[PupilEssay]]:
        return persuade_split(read_persuade(self.data.find("persuade")))

    @cached_property
    def pupil_pairs(self) -> list[tuple[PupilEssay, Analysis]]:
        pupils = self.pupil_split[self.split][: self.limit]
        return [(pupil, self.analyze(pupil.id, pupil.essay)) for pupil in pupils]

    def pupil_card(self) -> Scorecard:
        names = [pupil.id for pupil, _ in self.pupil_pairs]
        return Scorecard.of(f"persuade-{self.split}", names, self.analyzer.model)

    def _predict(self, *, gold_spans: bool) -> Corpus:
        self.scored.update((name, gold.essay) for name, gold in self.essays.items())
        return predict(self.analyzer, self.essays, gold_spans=gold_spans)

    def _essays_of(self, split: Split) -> Corpus:
        essays, ids = self.data.find("forum"), self.data.forum_ids(split)
        if split != self.split:
            ids = [name for name in ids if name not in self.all_essays]
        table = self.data.path("sufficiency") if self.data.has("sufficiency") else None
        return read_corpus(essays, ids, table)
