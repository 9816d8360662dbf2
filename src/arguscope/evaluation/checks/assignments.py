"""Is an essay said to be off its question when it is, and only then?"""

from dataclasses import replace
from random import Random

from arguscope.corpora.data_folder import MissingDataError
from arguscope.corpora.essays import read_prompts
from arguscope.evaluation.checks.evaluator import Evaluator
from arguscope.evaluation.measures import share
from arguscope.evaluation.scorecard import Scorecard


def off_question(evaluator: Evaluator) -> Scorecard:
    """Each forum essay under its own assignment, and under another essay's."""
    table = read_prompts(evaluator.data.find("forum_prompts"))
    prompts = {name: table[name] for name in evaluator.all_essays if name in table}
    if len(different := sorted(set(prompts.values()))) < 2:
        raise MissingDataError.of(evaluator.data.root, f"two prompts for {evaluator.split} essays")
    own = {name: prompts[name] for name in evaluator.essays if name in prompts}
    foreign = {
        name: Random(name).choice([other for other in different if other != prompt])
        for name, prompt in own.items()
    }
    card = evaluator.essay_card()
    for measure, asked in (("off_question_found", foreign), ("off_question_false_alarms", own)):
        said = [
            [evaluator.analyze(name, replace(evaluator.essays[name].essay, prompt=p)).off_question]
            for name, p in asked.items()
        ]
        card.add(measure, share(said), "essay", "off-question")
    return card
