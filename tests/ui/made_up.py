"""A case whose results are made up, so that no screen changes when a method is tuned."""

import re
from dataclasses import dataclass, replace
from types import SimpleNamespace

import networkx as nx
import numpy as np

from aatui.engine.attribution.evidence import Evidence, Feature, Occurrence, Window
from aatui.engine.attribution.result import Attribution, Ranking
from aatui.engine.clustering.distinctive import Feature as Trait
from aatui.engine.clustering.result import Cluster, Item
from aatui.engine.corpus.document import Corpus, Document, Notice
from aatui.engine.evaluation import result as judged
from aatui.engine.evaluation.figures import measure
from aatui.engine.graph.substructure import Substructure
from aatui.engine.job import Progress
from aatui.engine.text.analyser import Analyser
from aatui.ui.case import Case, Grouping, Run
from aatui.ui.triage import entries

AUTHORS = ("ashby", "brook", "crane", "dunne")
MODALITIES = ("characters", "words", "masked", "punctuation", "tags", "relations", "rhythm")
PARAGRAPH = (
    "The ferry was late again, and we stood upon the quay in the rain; however, nobody "
    "complained of it, for the river had risen in the night and the bridge was shut."
)
TEXT = "\n\n".join([PARAGRAPH] * 6)


def result(document, best, chance, verdict="attributed", dissent=0, authors=AUTHORS):
    order = np.roll(np.arange(len(authors)), -best)
    scores = np.empty(len(authors))
    scores[order] = np.linspace(0.42, -0.1, len(authors))
    cosines = scores * np.linspace(1.3, 0.7, len(MODALITIES))[:, None]
    cosines[:dissent, order[1]] = 0.6
    votes = {name: authors[row.argmax()] for name, row in zip(MODALITIES, cosines, strict=True)}
    chances = np.zeros(len(authors))
    chances[order[:2]] = chance, (1 - chance) / 4
    ranking = Ranking(authors, MODALITIES, order, scores, cosines, votes, chances)
    if verdict == "attributed":
        return Attribution(document, verdict, authors[best], chance, 186, ranking)
    return Attribution(document, verdict, None, float(1 - chances.sum()), 186, ranking)


@dataclass
class Model:
    known: tuple
    authors: tuple = AUTHORS
    modalities = MODALITIES
    notes = ("Calibrated on held-out texts.",)
    explains = True
    analyser = Analyser()

    def explain(self, document, author=None, rival=None, job=None):
        spans = np.array([word.span() for word in re.finditer(r"\S+", document.text)])
        pull = {"upon": 0.02, "however,": 0.01, "we": -0.01, "again,": -0.002}
        weights = np.array([pull.get(document.text[a:b], 0) for a, b in spans])
        features = (
            Feature("words", 1, "upon", 0.031, 32.3, 11.2, 0.4),
            Feature("punctuation", 2, "; however ,", 0.022, 32.3, 4.1, 0),
            Feature("words", 3, "we", -0.012, 32.3, 1.5, 14.8),
            Feature("tags", 4, "VBD VBN IN", 0.008, 5.4, 9.9, 3.0),
        )
        step = len(document.text) // 4
        windows = tuple(
            Window(n * step, (n + 1) * step, gap, "attributed", self.authors[gap < 0], 0.9)
            for n, gap in enumerate((0.2, 0.1, -0.12, 0.16))
        )
        shares = dict(zip(MODALITIES, (0.06, 0.05, 0.04, 0.02, 0.01, -0.004, -0.003), strict=True))
        sides = author or self.authors[0], rival or self.authors[1]
        return Evidence(document, *sides, 0.173, shares, features, *spans.T, weights, windows)

    def occurrences(self, feature, documents, limit=20):
        return tuple(
            Occurrence(d.name, "late again, and we stood ", feature.name, " the quay in the rain")
            for d in documents
        )


def clustering():
    labels = [1, 1, 1, 2, 2, 2, 2, 1, 1, 3, 3, 3]
    items = tuple(
        Item(str(n + 1), PARAGRAPH, 31, label, 0.9, change if n else None, weak=n == 7)
        for n, label in enumerate(labels)
        for change in [0.05 if label == labels[n - 1] else 0.88]
    )
    ranks = np.array(labels)
    alike = (ranks[:, None] == ranks) * 0.4 + np.add.outer(*[np.arange(12)] * 2) % 5 / 50
    return SimpleNamespace(
        name="mixed/newsletter.txt",
        method="style",
        one_author=0.02,
        authors=3,
        whole_files=False,
        items=items,
        clusters=[Cluster(k, labels.count(k), 31 * labels.count(k)) for k in (1, 2, 3)],
        features=[(Trait("words", word, 21.0, 2.5),) for word in ("upon", "we", "if")],
        similarity=lambda size: alike[:size, :size],
        positions=np.array(
            [(k * 0.8 - 1.7 + n / 60, n % 4 / 3 - k % 2) for n, k in enumerate(labels)]
        ),
    )


def case(authors=AUTHORS, names=("letter", "memo", "note", "pamphlet", "scan"), text=TEXT):
    known = tuple(Document(f"known/{a}/{n}.txt", text, a) for a in authors for n in (1, 2, 3))
    texts = tuple(Document(f"unknown/{name}.txt", text) for name in names)
    made = Case(known_path="known", questioned_paths=["unknown"], texts=texts)
    made.source = SimpleNamespace(corpus=Corpus(known, (), "a folder per author"), saved=None)
    made.findings = (Notice("little-text", f"There is little text by {authors[3]}."),)
    made.revise()
    results = [
        result(texts[0], 0, 0.97, authors=authors),
        result(texts[1], 1, 0.62, dissent=3, authors=authors),
        result(texts[2], 2, 0.45, "undecided", dissent=2, authors=authors),
        result(texts[3], 3, 0.05, "none", dissent=1, authors=authors),
        Attribution(texts[4], "skipped", reason="It has no words."),
    ]
    made.run = Run(made.training, texts, Model(known, authors), entries(results))
    made.stages = {m: Progress(m, 4, 4, 0.3 * n, 1500 * n) for n, m in enumerate(MODALITIES, 1)}
    cases = [
        judged.Case(
            replace(
                result(d, (n // 3 + (n == 4)) % 4, 0.6 + n / 32, authors=authors), words=n * 90
            ),
            d.author,
        )
        for n, d in enumerate(known)
    ]
    suspect = judged.Suspect(cases[4].result, authors[1], authors[2], 0.173)
    made.evaluation = measure(cases, authors, "3 folds.", made.settings, suspects=[suspect])
    made.evaluated, made.evaluations = made.training, {made.settings: made.evaluation}
    made.grouping, made.clustering = Grouping("mixed/newsletter.txt"), clustering()
    place = Occurrence(known[0].name, "and we stood upon the ", "quay in the rain", "; however")
    graph = nx.MultiDiGraph([(0, 1)])
    nx.set_node_attributes(graph, {0: "quay", 1: "rain"}, "label")
    made.mined = made.mining
    made.substructures = {
        a: [
            Substructure(a, n, graph, 0.03 / n, 18 // n, "quay ─NN→ rain", (place,)) for n in (1, 2)
        ]
        for a in authors
    }
    return made
