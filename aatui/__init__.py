"""Authorship attribution and author clustering. Each name is imported when it is first used."""

__version__ = "0.1.0"

# Type checkers take this for true, and importing `typing` for it would cost more than all the rest.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from aatui.engine.attribution.evidence import Evidence as Evidence
    from aatui.engine.attribution.model import Model as Model
    from aatui.engine.attribution.model import train as train
    from aatui.engine.attribution.result import Attribution as Attribution
    from aatui.engine.attribution.settings import Settings as Settings
    from aatui.engine.clustering.cluster import cluster as cluster
    from aatui.engine.clustering.cluster import cluster_documents as cluster_documents
    from aatui.engine.clustering.result import Clustering as Clustering
    from aatui.engine.corpus.checks import check_corpus as check_corpus
    from aatui.engine.corpus.document import Columns as Columns
    from aatui.engine.corpus.document import Corpus as Corpus
    from aatui.engine.corpus.document import Document as Document
    from aatui.engine.corpus.document import Notice as Notice
    from aatui.engine.corpus.load import load_answer_key as load_answer_key
    from aatui.engine.corpus.load import load_corpus as load_corpus
    from aatui.engine.corpus.load import load_texts as load_texts
    from aatui.engine.corpus.load import make_document as make_document
    from aatui.engine.errors import AatuiError as AatuiError
    from aatui.engine.errors import Cancelled as Cancelled
    from aatui.engine.evaluation.evaluate import evaluate as evaluate
    from aatui.engine.evaluation.evaluate import score_answers as score_answers
    from aatui.engine.evaluation.result import Evaluation as Evaluation
    from aatui.engine.graph.substructure import graphml as graphml
    from aatui.engine.graph.substructure import substructures as substructures
    from aatui.engine.job import Job as Job
    from aatui.engine.job import Progress as Progress
    from aatui.engine.storage.file import save_model as save_model
    from aatui.engine.storage.source import load_model as load_model
    from aatui.engine.storage.source import open_known as open_known
    from aatui.estimator import AuthorClassifier as AuthorClassifier
    from aatui.reports.report import AttributionReport as AttributionReport
    from aatui.reports.report import ClusterReport as ClusterReport
    from aatui.reports.report import EvaluationReport as EvaluationReport
    from aatui.reports.write import write_report as write_report

_EXPORTS = {
    "engine.attribution.evidence": "Evidence",
    "engine.attribution.model": "Model train",
    "engine.attribution.result": "Attribution",
    "engine.attribution.settings": "Settings",
    "engine.clustering.cluster": "cluster cluster_documents",
    "engine.clustering.result": "Clustering",
    "engine.corpus.checks": "check_corpus",
    "engine.corpus.document": "Columns Corpus Document Notice",
    "engine.corpus.load": "load_answer_key load_corpus load_texts make_document",
    "engine.errors": "AatuiError Cancelled",
    "engine.evaluation.evaluate": "evaluate score_answers",
    "engine.evaluation.result": "Evaluation",
    "engine.graph.substructure": "graphml substructures",
    "engine.job": "Job Progress",
    "engine.storage.file": "save_model",
    "engine.storage.source": "load_model open_known",
    "estimator": "AuthorClassifier",
    "reports.report": "AttributionReport ClusterReport EvaluationReport",
    "reports.write": "write_report",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'aatui' has no attribute '{name}'")
        from importlib import import_module

        return getattr(import_module(f"aatui.{_HOMES[name]}"), name)

    def __dir__():
        return sorted({*globals(), *_HOMES})
