from pathlib import Path

import pytest

import aatui

SAMPLE = Path(__file__).parents[2] / "sample_data"


@pytest.fixture(scope="session")
def known():
    return aatui.load_corpus(SAMPLE / "known").known


@pytest.fixture(scope="session")
def questioned():
    return {Path(d.name).stem: d for d in aatui.load_texts([SAMPLE / "unknown"])}


@pytest.fixture(scope="session")
def answers():
    return {
        "letter": "engineer",
        "pamphlet": "diarist",
        "notebook": "clerk",
        "statement": "preacher",
    }


@pytest.fixture(scope="session")
def model(known):
    return aatui.train(known)
