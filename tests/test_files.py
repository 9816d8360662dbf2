import pytest

from arguscope.errors import OutputError
from arguscope.files import check_not_an_input, whole_file, write_whole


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


def test_an_input_is_recognised_under_another_name(tmp_path):
    (essay := tmp_path / "essay.txt").touch()
    (link := tmp_path / "link.txt").symlink_to(essay)
    with pytest.raises(OutputError, match="one of the inputs"):
        check_not_an_input(link, [tmp_path / "missing.txt", essay])
