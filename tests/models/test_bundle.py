import json
import re
import shutil

import pytest

from arguscope import Analyzer
from arguscope.errors import BundleError
from arguscope.models.bundle import LINKER, MANIFEST, PARTS, SHIPPED, Bundle, file_hash


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(SHIPPED, tmp_path / "my-model")


def edit_manifest(folder, change):
    fields = json.loads((folder / MANIFEST).read_text())
    change(fields)
    (folder / MANIFEST).write_text(json.dumps(fields))


@pytest.mark.parametrize("part", [*PARTS, MANIFEST])
def test_a_cut_or_missing_part_is_refused_by_name(copy, part):
    message = rf"{re.escape(str(copy))}.*{part}"
    (copy / part).write_bytes((copy / part).read_bytes()[:-20])
    with pytest.raises(BundleError, match=message):
        Bundle.open(copy)
    (copy / part).unlink()
    with pytest.raises(BundleError, match=message):
        Bundle.open(copy)


def test_a_newer_bundle_asks_for_an_upgrade(copy):
    edit_manifest(copy, lambda fields: fields.update(format=99))
    with pytest.raises(BundleError, match=r"my-model has format 99.*Upgrade"):
        Bundle.open(copy)


@pytest.mark.parametrize(
    "change",
    [
        lambda fields: fields.pop("sha256"),
        lambda fields: fields.pop("name"),
        lambda fields: fields.update(format="one"),
        lambda fields: fields.update(windowing=None),
        lambda fields: fields["windowing"].update(size=0),
        lambda fields: fields["calibration"].update(temperature=0),
        lambda fields: fields["calibration"].update(temperature="hot"),
    ],
)
def test_a_wrong_manifest_is_refused(copy, change):
    edit_manifest(copy, change)
    with pytest.raises(BundleError, match="my-model is damaged"):
        Bundle.open(copy)


def test_a_graph_that_matches_its_hash_but_cannot_run_is_refused(copy):
    (copy / LINKER).write_bytes(b"not a graph")
    edit_manifest(copy, lambda fields: fields["sha256"].update({LINKER: file_hash(copy / LINKER)}))
    with pytest.raises(BundleError, match="my-model is damaged"):
        Analyzer(copy)
