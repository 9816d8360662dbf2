import pytest

from arguscope.errors import OutputError
from arguscope.files import whole_file, whole_folder, write_whole


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "report.html"
    write_whole(path, "old")

    def interrupted():
        with whole_file(path) as file:
            file.write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(path.name, "old")]


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OutputError, match=r"Cannot write .*report"):
        write_whole(tmp_path / "file" / "report", "text")


def test_an_interrupted_folder_leaves_the_old_one_and_nothing_else(tmp_path):
    with whole_folder(tmp_path / "model") as draft:
        (draft / "old").touch()

    def interrupted():
        with whole_folder(tmp_path / "model") as draft:
            (draft / "half").touch()
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["model", "old"]
