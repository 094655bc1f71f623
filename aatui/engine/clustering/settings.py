"""The choices that a user can make about clustering, and its limits."""

METHODS = {
    "style": "weighs one author against several, in runs or shuffled, and finds their number",
    "lexical": "K-means on lexical-syntactic features (Castillo et al., 2012)",
    "graph": "K-means on substructures mined from word graphs (Castillo et al., 2012)",
}

MAX_PARAGRAPHS = 50_000
MAX_DOCUMENTS = 5_000
# An item with fewer words says too little to stand by itself.
WEAK_WORDS = 15
