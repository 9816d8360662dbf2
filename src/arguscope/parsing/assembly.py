"""An essay's parsed paragraphs, joined into one `Analysis`."""

from collections.abc import Sequence

from arguscope.document import Analysis, Argument, Component, Essay, ModelInfo, Relation
from arguscope.parsing.calibration import DECIMALS, Calibration
from arguscope.parsing.passages import Place, passages_of
from arguscope.parsing.structure import ParsedPassage
from arguscope.parsing.thesis import with_one_thesis


def assemble(
    essay: Essay, parsed: Sequence[ParsedPassage], calibration: Calibration | None, model: ModelInfo
) -> Analysis:
    """Without a calibration the model has not learnt sufficiency, and arguments get no verdict."""
    components: list[Component] = []
    relations, arguments = [], []
    places = [passage.place for passage in passages_of(essay)]
    paragraphs = zip(essay.paragraphs, with_one_thesis(parsed), strict=True)
    for index, (paragraph, passage) in enumerate(paragraphs):
        ids = [f"c{len(components) + at + 1}" for at in range(len(passage.units))]
        found = [
            Component(
                name,
                unit.type,
                paragraph.start + unit.span.start,
                paragraph.start + unit.span.end,
                round(unit.confidence, DECIMALS),
                ("against" if unit.opposes else "for") if unit.type == "claim" else None,
            )
            for name, unit in zip(ids, passage.units, strict=True)
        ]
        components += found
        relations += [
            Relation(
                name,
                ids[unit.head],
                "attack" if unit.opposes else "support",
                round(unit.link_confidence, DECIMALS),
            )
            for name, unit in zip(ids, passage.units, strict=True)
            if unit.head is not None
        ]
        if passage.sufficiency_logit is not None and _argues(places[index], found):
            argued_for = {ids[unit.head] for unit in passage.units if unit.head is not None}
            claims = tuple(
                c.id
                for c in found
                if c.type == "claim" or (c.type == "major_claim" and c.id in argued_for)
            )
            premises = tuple(c.id for c in found if c.type == "premise")
            probability = verdict = None
            if calibration is not None:
                probability = calibration.probability(passage.sufficiency_logit)
                verdict = calibration.verdict(probability)
            arguments.append(Argument(index, claims, premises, probability, verdict))
    return Analysis(essay, tuple(components), tuple(relations), tuple(arguments), model=model)


def _argues(place: Place, components: Sequence[Component]) -> bool:
    """An opening or closing paragraph is an argument only if it reads like a body paragraph."""
    types = [component.type for component in components]
    if place in ("introduction", "conclusion"):
        return types.count("premise") > 1 and "major_claim" not in types
    return any(kind != "major_claim" for kind in types)
