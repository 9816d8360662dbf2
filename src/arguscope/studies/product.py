"""The studies' one door to the product, besides its value types, files, corpora and training.

When the product changes, this is the list of what a saved result may depend on.
"""

import io
import json
from pathlib import Path
from typing import Any

from arguscope.analyzer import Analyzer
from arguscope.batch.ray_cluster import connect_ray
from arguscope.conclusions.overlap import is_near_copy, words_of
from arguscope.conclusions.wording import as_sentence
from arguscope.errors import InputError
from arguscope.evaluation.alignment import overlap_by_half
from arguscope.evaluation.measures import macro_f1, micro_f1
from arguscope.evaluation.scorecard import Score
from arguscope.evaluation.scoring import score_predictions
from arguscope.evaluation.version import package_version
from arguscope.formats.reading import read_annotations
from arguscope.formats.texts import read_bytes
from arguscope.formats.writing import Destination
from arguscope.model.bundle import MANIFEST, Bundle
from arguscope.readers.class_sets import submissions_in
from arguscope.readers.class_sets.tables import BadRow
from arguscope.readers.class_sets.workbook import sheets_of
from arguscope.readers.limits import DEFAULT_LIMITS
from arguscope.readers.recognition import Clues, recognise
from arguscope.readers.table_headings import plain
from arguscope.report.class_table import csv_line
from arguscope.report.templating import environment
from arguscope.report.wording import listed, one_line
from arguscope.text import decode_text

__all__ = [  # noqa: RUF022
    # Running the model, and scoring.
    "Analyzer", "shipped_manifest", "connect_ray", "package_version",
    "Score", "macro_f1", "micro_f1", "overlap_by_half", "score_predictions",
    # The wording of conclusions.
    "as_sentence", "is_near_copy", "words_of",
    # The files that the commands read and write.
    "Destination", "read_annotations", "read_bytes", "submissions_in",
    # The raters' sheets, and pictures.
    "csv_line", "environment", "listed", "one_line", "plain", "read_table_file",
]  # fmt: skip


def shipped_manifest() -> Any:
    """The shipped model's manifest as stored, which no new field of the product's changes."""
    return json.loads((Bundle.open().folder / MANIFEST).read_bytes())


def read_table_file(path: Path) -> str | list[list[list[str]]]:
    """The text of a file such as a CSV, or the rows of each sheet of a workbook."""
    with path.open("rb") as file:
        data = DEFAULT_LIMITS.read(file)
    file_type = recognise(Clues(path.name, io.BytesIO(data)))
    if file_type.refusal and not file_type.holds:
        raise InputError(file_type.refusal)
    if file_type.holds != "sheets":
        return decode_text(data)
    sheets = sheets_of(io.BytesIO(data), DEFAULT_LIMITS)
    return [[row for row in rows if not isinstance(row, BadRow)] for _, rows in sheets]
