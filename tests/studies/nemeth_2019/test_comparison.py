from dataclasses import replace

from lxml import etree

from arguscope.document import Relation
from arguscope.studies.nemeth_2019.comparison.scoring import directed, score
from arguscope.studies.nemeth_2019.comparison.whole_essays import by_heuristics
from arguscope.studies.nemeth_2019.documents import unjudged
from arguscope.studies.nemeth_2019.overlay.drawing import draw
from arguscope.studies.nemeth_2019.overlay.graph import overlay_of
from tests.studies.nemeth_2019 import made_up

GOLD = made_up.essay(1)
# The gold graph as the tool would give it. Its sentences 2 to 8 hold the gold T1 to T7.
LINKS = [(2, 3, "support"), (2, 6, "support"), (3, 4, "support"), (3, 5, "support")]
LINKS += [(6, 7, "support"), (6, 8, "attack")]
TYPES = {"T2": "major_claim", "T3": "claim", "T6": "claim"}


def by_sentences(links, types=TYPES):
    blank = unjudged(GOLD.essay)
    return replace(
        blank,
        components=tuple(replace(c, type=types.get(c.id, "premise")) for c in blank.components),
        relations=tuple(Relation(f"T{a}", f"T{b}", kind, 0.5) for a, b, kind in links),
    )


def values(predicted, **options):
    scores = score({"a": GOLD}, {"a": predicted}, **options)
    return {name: parts["value"] for name, parts in scores.items()}


def test_undirected_relations_get_the_likeliest_direction():
    analysis = directed(by_sentences([(2, 6, "attack"), (3, 6, "support"), (4, 5, "attack")]))
    assert analysis.relations == (Relation("T5", "T4", "attack", 0.5),)
    assert [analysis.component(name).stance for name in ("T3", "T6")] == ["for", "against"]


def test_a_perfect_tool_loses_only_for_its_boundaries():
    scores = values(by_sentences(LINKS), gold_spans=False, undirected=True)
    assert scores["related"] == scores["half_link"] == scores["half_relation"] == 1
    assert scores["half_component"] == round(2 * 7 / (7 + 10), 4)
    assert scores["component"] == round(2 * 2 / (7 + 10), 4)  # Two are whole sentences.
    assert scores["link"] == 0


def test_the_heuristics_on_gold_spans():
    predicted = by_heuristics(GOLD.essay, [component.span for component in GOLD.components])
    scores = values(predicted, gold_spans=True, undirected=False)
    assert scores["type"] == scores["linked"] == scores["related"] == 1
    assert scores["relation"] == 0.75
    assert len(by_heuristics(GOLD.essay).components) == 9  # Every sentence but the title.


def test_the_overlay_counts_as_the_thesis_does():
    links = [*LINKS[:4], (4, 7, "support"), (0, 2, "support")]
    overlay = overlay_of(GOLD, by_sentences(links, TYPES | {"T2": "claim"}))
    assert overlay.counts() == {
        "types_right": 6,
        "types_wrong": 1,
        "true_positive": 4,
        "false_negative": 2,
        "false_positive": 1,  # The title's edge is not counted.
        "true_negative": 21 - 7,
    }


def test_the_drawing_keeps_text_as_text_and_boxes_apart():
    overlay = overlay_of(GOLD, by_sentences(LINKS))
    hostile = "</title><script>&\x00"
    drawing = etree.fromstring(draw(overlay, hostile, [hostile] * 10).encode())
    assert not drawing.findall(".//{*}script")
    boxes = drawing.xpath("//*[starts-with(@class, 'node')]/@transform")
    assert len(set(boxes)) == 10
    heights = [int(box.rstrip(")").split()[1]) for box in boxes]
    assert heights[0] < heights[1] < heights[2] < heights[-1]
