"""The choices that a user can make about attribution."""

from dataclasses import dataclass

METHODS = {
    "ensemble": "learned sub-profiles, with calibrated probabilities and evidence",
    "profile": "sub-profiles and a majority vote (Sapkota and Solorio, 2012)",
    "lexical": "lexical-syntactic features and an SVM (Castillo et al., 2012)",
    "graph": "SUBDUE on word graphs and an SVM (Castillo et al., 2012)",
    "delta": "Cosine Delta on the commonest words; closed set only",
}


@dataclass(frozen=True)
class Settings:
    method: str = "ensemble"
    closed: bool = False  # the author is known to be one of the candidates
    without: tuple[str, ...] = ()  # modalities switched off
    threshold: float = 0.08  # profile: a smaller gap between the best cosines is "unknown"
    tune: bool = False  # profile: pick shares and threshold on the known texts
    graph_words: int = 30  # graph: words taken from each author's substructures
    graph_stop_words: bool = False  # graph: keep stop words in the graphs
