import pytest


@pytest.fixture
def folder(tmp_path):
    """Writes {relative path: text or bytes} and returns the folder."""

    def write(files):
        root = tmp_path / "case"
        for name, content in files.items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return root

    return write


@pytest.fixture
def read(folder):
    """Saves one file and returns the one document in it."""
    from aatui.engine.corpus.load import load_texts

    def save_and_load(name, content):
        (document,) = load_texts([folder({name: content}) / name])
        return document

    return save_and_load
