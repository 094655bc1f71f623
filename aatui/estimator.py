"""Attribution as a scikit-learn classifier on lists of strings."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from aatui.engine.attribution.model import train
from aatui.engine.attribution.result import Attribution
from aatui.engine.attribution.settings import Settings
from aatui.engine.corpus.document import Document
from aatui.engine.corpus.load import make_document
from aatui.engine.errors import AatuiError
from aatui.engine.text.analyser import Analyser


class AuthorClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The parameters are those of `Settings`, but the set is closed, as scikit-learn assumes.

    With `closed=False`, a text that gets no name is predicted as `nobody`, which is by default
    "" among string labels and -1 among numbers. So is a text with no words, in either case.
    """

    def __init__(
        self,
        method: str = Settings.method,
        *,
        closed: bool = True,
        without: Sequence[str] = (),
        threshold: float = Settings.threshold,
        tune: bool = Settings.tune,
        graph_words: int = Settings.graph_words,
        graph_stop_words: bool = Settings.graph_stop_words,
        impostors: Sequence[str] = (),
        nobody: object = None,
    ) -> None:
        self.method = method
        self.closed = closed
        self.without = without
        self.threshold = threshold
        self.tune = tune
        self.graph_words = graph_words
        self.graph_stop_words = graph_stop_words
        self.impostors = impostors
        self.nobody = nobody

    def fit(self, X: Iterable[str], y: ArrayLike) -> Self:
        texts, labels = _documents(X), column_or_1d(y, warn=True)
        check_consistent_length(texts, labels)
        check_classification_targets(labels)
        given: dict[str, Any] = {f.name: getattr(self, f.name, f.default) for f in fields(Settings)}
        given["without"] = tuple(self.without)
        known = [Document(d.name, d.text, str(y)) for d, y in zip(texts, labels, strict=True)]
        try:
            self.model_ = train(known, Settings(**given), impostors=_documents(self.impostors))
        except AatuiError as error:
            raise ValueError(str(error)) from error
        self.classes_ = np.unique(labels)
        return self

    def attribute(self, X: Iterable[str]) -> tuple[Attribution, ...]:
        """The full results, in which each author is a label as a string."""
        check_is_fitted(self)
        return self.model_.attribute(_documents(X))

    def predict(self, X: Iterable[str]) -> NDArray[Any]:
        results = self.attribute(X)
        place: dict[str | None, int] = {str(label): n for n, label in enumerate(self.classes_)}
        picks = np.array([place.get(result.author, -1) for result in results], int)
        answers: NDArray[Any] = self.classes_ if (picks >= 0).all() else self._with_nobody()
        return answers.take(picks)

    @available_if(lambda self: self.method == "ensemble")  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Iterable[str]) -> NDArray[np.float64]:
        """Text × class. In an open set, what a row lacks of one is the chance of nobody."""
        chances = self._by_class(X, "chances")
        if self.model_.settings.closed:
            chances[~chances.any(axis=1)] = 1
            chances /= chances.sum(axis=1, keepdims=True)
        return chances

    def decision_function(self, X: Iterable[str]) -> NDArray[np.float64]:
        """Text × class scores; with two classes, the second's lead over the first."""
        scores = self._by_class(X, "scores")
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _by_class(self, X: Iterable[str], figure: str) -> NDArray[np.float64]:
        results = self.attribute(X)
        place = {str(label): column for column, label in enumerate(self.classes_)}
        columns = [place[author] for author in self.model_.authors]
        table = np.zeros((len(results), len(place)))
        for row, result in enumerate(results):
            if result.ranking:
                table[row, columns] = getattr(result.ranking, figure)
        return table

    def _with_nobody(self) -> NDArray[Any]:
        labels = self.classes_.tolist()
        nobody = self.nobody
        if nobody is None:
            nobody = "" if isinstance(labels[0], str) else -1
        if nobody in labels:
            raise ValueError(f"{nobody!r} is one of the labels; set nobody to another value.")
        alike = isinstance(nobody, str) == isinstance(labels[0], str)
        return np.array([*labels, nobody], None if alike else object)

    def __getstate__(self) -> dict[str, Any]:
        """For joblib and `copy`. The analyses kept for retraining hold locks, and are left out."""
        state = dict(super().__getstate__())
        if "model_" in state:
            state["model_"] = replace(self.model_, analyser=Analyser())
        return state


def _documents(texts: Iterable[str]) -> list[Document]:
    if isinstance(texts, str) or getattr(texts, "ndim", 1) != 1:
        raise ValueError("Expected a list of texts, each a string.")
    listed = list(texts)
    if not all(isinstance(text, str) for text in listed):
        raise ValueError("Expected a list of texts, each a string.")
    return [make_document(f"text {number}", str(text)) for number, text in enumerate(listed)]
