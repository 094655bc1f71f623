"""What is worked out once for each word type, instead of once for each token."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from aatui.engine.arrays import Bools, Ints, Keys, hash_strings, sizes_of
from aatui.engine.text.tables import Tables

# Word processors swap these glyphs unasked, so they tell of the software and not the writer.
_PLAIN_GLYPHS = {"‘": "'", "’": "'", "“": '"', "”": '"', "„": '"', "…": "..."}


class Alphabet:
    """The symbols of a stream: their names for people, and their keys for counting."""

    def __init__(self, names: Sequence[str], keys: Keys | None = None) -> None:
        self.names = names
        self.keys = hash_strings(names) if keys is None else keys


class Lexicon(Tables):
    """The word types of an analysis. Every array here has one entry for each type."""

    def __init__(self, forms: list[str]) -> None:
        super().__init__()
        self.forms = forms

    def __len__(self) -> int:
        return len(self.forms)

    def flags(self, test: Callable[[str], object]) -> Bools:
        """Which types pass a test of their plain form."""
        return np.array([bool(test(form)) for form in self.plain], bool)

    def among(self, words: Iterable[str]) -> Bools:
        """Which types are, in lower case, one of these words."""
        return np.isin(self.lower.keys, hash_strings(words))

    @cached_property
    def plain(self) -> list[str]:
        """The forms with straight quotes."""
        joined = "\n".join(self.forms)
        for glyph, plain in _PLAIN_GLYPHS.items():
            joined = joined.replace(glyph, plain)
        return joined.split("\n") if self.forms else []

    @cached_property
    def lower(self) -> Alphabet:
        return Alphabet([form.lower() for form in self.plain])

    @cached_property
    def lengths(self) -> Ints:
        return sizes_of(self.forms)

    @cached_property
    def is_word(self) -> Bools:
        """Starts with a letter. Clitics such as `'s`, numbers and marks are not words."""
        return np.strings.isalpha(self._initials)

    @cached_property
    def is_number(self) -> Bools:
        return np.strings.isnumeric(self._initials)

    @cached_property
    def is_capitalised(self) -> Bools:
        return np.strings.isupper(self._initials)

    @cached_property
    def starts_lower(self) -> Bools:
        return np.strings.islower(self._initials)

    @cached_property
    def is_clitic(self) -> Bools:
        return self.among(["n't", "'s", "'re", "'ve", "'ll", "'d", "'m"])

    @cached_property
    def is_punctuation(self) -> Bools:
        return ~(self.is_word | self.is_number | self.is_clitic)

    @cached_property
    def _initials(self) -> Any:
        return np.array(self.forms, "U1")
