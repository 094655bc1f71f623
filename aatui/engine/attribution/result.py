"""The one result type of every attribution method."""

from dataclasses import dataclass
from typing import Literal

from aatui.engine.arrays import Floats, Ints
from aatui.engine.corpus.document import Document

Verdict = Literal["attributed", "none", "undecided", "skipped"]
VERDICTS: tuple[Verdict, ...] = ("attributed", "none", "undecided", "skipped")

_LIKELIHOODS = ((0.95, "Very likely"), (0.8, "Likely"), (0.5, "More likely than not"))


@dataclass(frozen=True)
class Candidate:
    author: str
    score: float
    votes: int | None
    probability: float | None
    cosines: dict[str, float]  # by modality


@dataclass(frozen=True, eq=False)
class Ranking:
    """One text's figures for every author. They stay arrays until someone asks for the top few."""

    authors: tuple[str, ...]
    modalities: tuple[str, ...]
    order: Ints  # the authors, best first
    scores: Floats
    cosines: Floats  # modality × author
    votes: dict[str, str | None] | None  # by modality; None for a method that does not vote
    chances: Floats | None

    def top(self, count: int | None = None) -> list[Candidate]:
        order = self.order[:count]
        ballots = None if self.votes is None else list(self.votes.values())
        chances = [None] * len(order) if self.chances is None else self.chances[order].tolist()
        rows = order.tolist(), self.scores[order].tolist(), chances, self.cosines.T[order].tolist()
        return [
            Candidate(
                self.authors[author],
                score,
                None if ballots is None else ballots.count(self.authors[author]),
                chance,
                dict(zip(self.modalities, cosines, strict=True)),
            )
            for author, score, chance, cosines in zip(*rows, strict=True)
        ]

    @property
    def best(self) -> str:
        return self.authors[int(self.order[0])]


@dataclass(frozen=True, eq=False)
class Attribution:
    """`probability` is the named author's or, where none is named, that no candidate wrote it."""

    document: Document
    verdict: Verdict
    author: str | None = None
    probability: float | None = None
    words: int = 0
    ranking: Ranking | None = None  # None when skipped
    reason: str | None = None  # why it was skipped, or why little can be said of it

    @property
    def reading(self) -> str:
        """The verdict in plain words."""
        if self.ranking is None:
            return f"Skipped: {self.reason}"
        if self.reason is None:
            return self._finding(self.ranking.best)
        opening = f"Only a guess at {self.author}." if self.author else "Can't tell."
        return f"{opening} {self.reason}"

    def _finding(self, best: str) -> str:
        if self.verdict == "undecided":
            return f"Can't tell. The nearest is {best}, but the evidence is too weak for a name."
        who = self.author or "none of the candidates"
        if self.probability is None:
            return f"This method picks {who}, and gives no probability."
        for floor, likelihood in _LIKELIHOODS:
            if self.probability > floor:
                return f"{likelihood} by {who}."
        return f"Only a guess: {who} is the nearest, but no more likely right than wrong."
