import errno
import os

import pytest

from aatui.engine.errors import AatuiError
from aatui.engine.output import OutputExists, write_new


def write(path, data, **options):
    with write_new(path, **options) as file:
        file.write(data)


@pytest.fixture(params=["hard links", "no hard links"])
def path(request, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", refuse)
    return tmp_path / "out"


def test_private_and_replaced_only_when_asked(path):
    write(path, b"one")
    assert path.stat().st_mode & 0o777 == 0o600
    with pytest.raises(OutputExists):
        write(path, b"two")
    assert path.read_bytes() == b"one"
    write(path, b"three", overwrite=True)
    assert path.read_bytes() == b"three"
    assert list(path.parent.iterdir()) == [path]


def test_an_interruption_loses_nothing(path):
    write(path, b"one")
    with pytest.raises(KeyboardInterrupt), write_new(path, overwrite=True) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert path.read_bytes() == b"one"
    assert list(path.parent.iterdir()) == [path]


def test_a_file_that_appears_meanwhile_is_kept(path):
    with pytest.raises(OutputExists), write_new(path):
        path.write_bytes(b"theirs")
    assert path.read_bytes() == b"theirs"


def test_places_that_cannot_be_written(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, reason in [
        ("no/out", "Cannot write"),
        (".", "is a folder"),
        ("pipe", "regular file"),
    ]:
        with pytest.raises(AatuiError, match=reason):
            write(tmp_path / name, b"", overwrite=True)
