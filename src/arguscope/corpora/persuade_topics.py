"""Which of PERSUADE's 15 assignments an essay answers, by counting topic words.

The file has no prompts. The rule serves only to keep whole topics out of training.
"""

import re
from collections import Counter

# Word beginnings, so that endings and many misspellings count too.
_STEMS = {
    "asking for advice": "advi opinions",
    "car-free cities": "smog vauban bogota emission pollut greenhouse usage suburb paris",
    "community service": "communit comunit servic",
    "distance learning": "online distance conferenc home",
    "driverless cars": "driverl drivel autonom google sensor manufactur self-driv",
    "electoral college": "elect vot senator",
    "emotion reading": "facs emotion facial mona expression",
    "extracurricular activities": "extra curric club activit",
    "face on Mars": "mars landform mesa alien nasa",
    "grades for sports": "average grade sport",
    "phones at school": "phone cell",
    "phones while driving": "",
    "seagoing cowboys": "seagoing cowboy luke unrra",
    "summer projects": "summer project",
    "Venus": "venus venis",
}
_TOPIC_OF_STEM = {stem: topic for topic, stems in _STEMS.items() for stem in stems.split()}
_TOPIC_WORD = re.compile(rf"\b(?:{'|'.join(_TOPIC_OF_STEM)})")
_DRIVING = re.compile(r"\bdriv")
_SCHOOL = re.compile(r"\b(?:school|class|policy|lunch|princip|student)")


def topics_of(text: str) -> list[str]:
    """The topic with the most words in the text, then any with over half as many."""
    text = text.lower()
    counts = Counter(_TOPIC_OF_STEM[stem] for stem in _TOPIC_WORD.findall(text))
    if "phones at school" in counts and len(_DRIVING.findall(text)) > len(_SCHOOL.findall(text)):
        counts["phones while driving"] = counts.pop("phones at school")
    most = max(counts.values(), default=0)
    return [topic for topic, count in counts.most_common() if 2 * count > most]
