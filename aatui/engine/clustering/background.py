"""What is known of English at large: how rare a word is, and how it varies between writers."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from aatui.engine.arrays import Floats, KeyIndex, Keys
from aatui.engine.modalities.counting import Counts

FILE = Path(__file__).with_name("background.npz")
AXES = 24
# The rarity of a word that is not listed. A word found in every passage has a rarity of 0.
UNSEEN = 10.0


@dataclass(frozen=True, eq=False)
class Background:
    words: KeyIndex
    rarities: Floats  # the log of the number of passages to each one that has the word
    common: KeyIndex
    axes: Floats  # common word × axis: where books differ most, next to their own passages
    centre: Floats

    def rarity(self, keys: Keys) -> Floats:
        return np.append(self.rarities, np.float32(UNSEEN))[self.words.find(keys)]

    def weighted(self, tokens: Counts) -> Floats:
        """Row × common word, sparse: root counts weighted by rarity, each row of length one."""
        matrix = tokens.matrix(self.common)
        matrix.data = np.sqrt(matrix.data) * (1 + self.rarity(self.common.keys[matrix.indices]))
        rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
        matrix.data /= np.sqrt(np.bincount(rows, matrix.data**2))[rows]
        weighted: Floats = matrix
        return weighted

    def place(self, tokens: Counts) -> Floats:
        """Row × axis."""
        return self.weighted(tokens) @ self.axes - self.centre

    def save(self, path: Path) -> None:
        scale = np.abs(self.axes).max(0) / 127
        np.savez_compressed(
            path,
            words=self.words.keys,
            rarities=np.round(self.rarities * 20).astype(np.uint8),
            common=self.common.keys,
            axes=np.round(self.axes / scale).astype(np.int8),
            scale=scale.astype(np.float32),
            centre=self.centre.astype(np.float32),
        )


@cache
def load(path: Path = FILE) -> Background:
    with np.load(path) as saved:
        rarities, axes = saved["rarities"] / np.float32(20), saved["axes"] * saved["scale"]
        words, common = KeyIndex(saved["words"]), KeyIndex(saved["common"])
        return Background(words, rarities, common, axes, saved["centre"])
