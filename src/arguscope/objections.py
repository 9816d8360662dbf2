"""Which objections an argument's graph leaves standing."""

from bisect import bisect_left, bisect_right
from itertools import groupby

from arguscope.document import Analysis, Component
from arguscope.text import sentences_of


def unanswered_runs(analysis: Analysis) -> list[list[Component]]:
    """Each run of the other side's components that gets the last word."""
    thesis, other = analysis.thesis, analysis.other_side()
    if thesis is None or not other:  # Without a stand, there is nothing to defend.
        return []
    components = analysis.components
    position = {component.id: at for at, component in enumerate(components)}
    starts = [sentence.start for sentence in sentences_of(analysis.essay)]

    def sentence_numbers(component: Component) -> range:
        return range(bisect_right(starts, component.start), bisect_left(starts, component.end) + 1)

    own_sentences = {at for c in components if c.id not in other for at in sentence_numbers(c)}
    # "Although ..., ..." answers within its sentence.
    answered = {c.id for c in components if own_sentences.intersection(sentence_numbers(c))}
    # "Some say ... I believe ..." is answered by the whole essay.
    answered.update(c.id for c in components[: position[thesis.id]][-1:])
    for link in analysis.relations:
        if link.type == "attack" and link.source not in other:
            answered.add(link.target)
        # What an objection attacks further on is the reply to it.
        if link.type == "attack" and position[link.target] > position[link.source]:
            answered.add(link.source)

    runs = (list(run) for opposed, run in groupby(components, lambda c: c.id in other) if opposed)
    return [run for run in runs if answered.isdisjoint(component.id for component in run)]
