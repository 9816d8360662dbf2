"""Every corpus enters through Unified Corpus XML, as in the thesis."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from arguscope.corpora.unified import (
    HOW_TO_CONVERT,
    araucaria_maps,
    read_unified_file,
    round_trip,
    unified_files,
)
from arguscope.document import Analysis
from arguscope.errors import InputError
from arguscope.studies.nemeth_2019.documents import Document, document_of
from arguscope.studies.nemeth_2019.features.rst import discourse_beside


def read_unified(
    folder: Path,
    names: Iterable[str] | None = None,
    refuse: Callable[[str], None] | None = None,
    *,
    parses: bool = True,
    warn: Callable[[str], None] | None = None,
) -> list[Document]:
    """The documents in `names`, or all, each with the DPLP parse that lies beside it, if any.

    With `refuse`, that is told the fault of a bad file, and the rest is still read. `warn` is
    told what reading a file had to change.
    """
    files = unified_files(folder)
    documents = []
    for name in files if names is None else names:
        if name not in files:
            raise InputError(f"{folder} has no {name}.ann.xml. {HOW_TO_CONVERT}")
        try:
            document = document_of(name, *read_unified_file(name, files[name], warn))
            discourse = discourse_beside(folder, name, document.text) if parses else None
        except InputError as error:
            if refuse is None:
                raise
            refuse(str(error))
        else:
            documents.append(replace(document, discourse=discourse))
    return documents


def read_araucaria(folder: Path, limit: int | None = None) -> list[Document]:
    return [document_of(name, *annotated) for name, annotated in araucaria_maps(folder, limit)]


def through_unified(name: str, analysis: Analysis) -> Document:
    return document_of(name, *round_trip(name, analysis))
