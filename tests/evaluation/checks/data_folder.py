"""A data folder of tiny corpora, laid out like the real one."""

import json

from arguscope.corpora.splits import split_list
from tests.evaluation.marked import BICYCLES, GARDEN, marked, write_brat

MICROTEXT = """<arggraph id="m"><edu id="e1">Tea is cheap.</edu><edu id="e2">Drink tea.</edu>
<adu id="a1" type="pro"/><adu id="a2" type="pro"/><edge id="s1" src="e1" trg="a1" type="seg"/>
<edge id="s2" src="e2" trg="a2" type="seg"/><edge id="c" src="a1" trg="a2" type="sup"/>
</arggraph>"""

PUPIL = {
    "Venus is hot.": ("Lead", "Adequate"),
    "We should go to Venus.": ("Position", "Adequate"),
    "\nProbes have landed there ten times.": ("Evidence", "Effective"),
    "\nMy cousin says it is nice.": ("Evidence", "Ineffective"),
    "\nSome say that it costs too much.": ("Counterclaim", "Adequate"),
}

RESTED = "Rested pupils learn more. They remember what they read after a long sleep."
NICE = "It is also very nice. Everyone likes things that are nice."
LEARNER = (
    "School weeks are long. They should have four days.\n\n"
    f"{RESTED}\n\n{NICE}\n\nThat is my view. Please think about it."
)
LEARNERS = [
    {"id": "low", "topic": "Four-day work week", "english": 2.5, "text": LEARNER},
    {"id": "high", "topic": "Four-day work week", "english": 3.5, "text": LEARNER},
    {"id": "seen", "topic": "Curfews", "english": 3, "text": LEARNER},
]


def write_data_folder(folder):
    write_brat(
        folder / "aae2/brat-project-final", essay001=marked(GARDEN), essay002=marked(BICYCLES)
    )
    contrast = [
        {"topic": topic, "kind": kind, "sufficient": kind == "evidence", "text": text}
        for topic in ("Tea", "Coffee")
        for kind, text in (("evidence", "It helps. Trials show it."), ("empty", "It just helps."))
    ]
    reviews = [
        review(listed("dev")[0], " ".join(PUPIL), ["Probes have landed there ten times."]),
        review("low", LEARNER, [RESTED, NICE]),
        review("high", LEARNER, [RESTED], [NICE]),
        review("seen", LEARNER, weak=[RESTED, NICE]),
    ]
    files = {
        "aae2/ids/dev.txt": "essay001\nessay002\n",
        "aae2/prompts.csv": "ESSAY;PROMPT\nessay001.txt;gardens\nessay002.txt;lanes\n",
        "sufficiency/data-tokenized.tsv": (
            "ESSAY\tARGUMENT\tANNOTATION\n1\t1\t\n1\t2\t\n2\t1\t\n2\t2\tinsufficient\n"
        ),
        "opposing/labels.tsv": "id\tlabel\nessay001\tpositive\nessay002\tnegative\n",
        "contrast/paragraphs.jsonl": "\n".join(map(json.dumps, contrast)),
        "persuade/essays.jsonl": "\n".join(map(pupil, listed("dev"))),
        "ellipse/essays.jsonl": "\n".join(map(json.dumps, LEARNERS)),
        "reviews/all.jsonl": "\n".join(map(json.dumps, reviews)),
        **{f"microtexts/en/m{number}.xml": MICROTEXT for number in range(3)},
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder


def listed(split):
    return [name for name, its in split_list("persuade").items() if its == split][:2]


def review(name, text, sound=(), weak=()):
    """A review with no thesis, whose passages are these words."""
    passages = [
        {"span": span, "point": None, "faults": [{"kind": "vague", "span": span}] * (words in weak)}
        for words in (*sound, *weak)
        for span in [[text.index(words), text.index(words) + len(words)]]
    ]
    return {"id": name, "thesis": None, "objections": [], "passages": passages}


def pupil(name):
    text = " ".join(PUPIL)
    elements = [
        {
            "start": (at := text.index(words)),
            "end": at + len(words),
            "type": kind,
            "effectiveness": rating,
        }
        for words, (kind, rating) in PUPIL.items()
    ]
    return json.dumps({"id": name, "text": text, "elements": elements})
