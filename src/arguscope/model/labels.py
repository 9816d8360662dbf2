"""The order of the model's outputs."""

from typing import get_args

import numpy as np

from arguscope.document import FAULT_FAMILIES, ComponentType, StrengthKind

COMPONENT_TYPES: tuple[ComponentType, ...] = ("major_claim", "claim", "premise")
MAJOR_CLAIM, CLAIM, PREMISE = range(3)

# Word tags. They carry no type, so that doubt about a type cannot split a component.
OUTSIDE, BEGIN, INSIDE, END = range(4)
TAG_COUNT = 4

# ALLOWED[a, b]: tag b may follow tag a. A passage starts and ends as if beside an OUTSIDE word.
ALLOWED = np.zeros((TAG_COUNT, TAG_COUNT), dtype=bool)
ALLOWED[np.ix_([OUTSIDE, END], [OUTSIDE, BEGIN])] = True
ALLOWED[np.ix_([BEGIN, INSIDE], [INSIDE, END])] = True
FORBIDDEN_SCORE = -1e4
TRANSITIONS = np.where(ALLOWED, 0, FORBIDDEN_SCORE).astype(np.float32)

# What the reviewer says of each sentence. The thesis is one choice among all sentences and none.
THESIS, RESTATED, OBJECTION, ANSWER, UNANSWERED, OPENS, IN_PASSAGE = range(7)
ROLE_COUNT = 7
# And of the whole essay.
NO_THESIS, OFF_QUESTION = range(2)

# What the judge says of each block: sound or a fault, strength, grade and local sufficiency.
FAULT_KINDS = tuple(kind for family in FAULT_FAMILIES.values() for kind in family)
STRENGTH_KINDS: tuple[StrengthKind, ...] = get_args(StrengthKind)
SOUND = 0
LABELS = slice(0, 1 + len(FAULT_KINDS))
STRENGTHS = slice(LABELS.stop, LABELS.stop + len(STRENGTH_KINDS))
# That its grade is above 1, above 2, and so on.
GRADE_SCALE = range(1, 7)
GRADES = slice(STRENGTHS.stop, STRENGTHS.stop + len(GRADE_SCALE) - 1)
RELEVANT, ENOUGH = GRADES.stop, GRADES.stop + 1
JUDGEMENT_COUNT = ENOUGH + 1
# And of each sentence in it: it states the point; it shows the fault or the strength.
POINT, SHOWS = range(2)
# And its function, by the letters in recipes/README.md. These only help the judge to learn.
FUNCTION_LETTERS = "PGCEFLRXNO"
FUNCTIONS = slice(2, 2 + len(FUNCTION_LETTERS))
MARK_COUNT = FUNCTIONS.stop

# The linker scores each component's neighbours this far to either side. The middle means a root.
MAX_LINK_DISTANCE = 12
