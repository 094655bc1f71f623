"""`aatui cluster`."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from aatui.cli.inputs import read_inputs
from aatui.cli.output import Output, protect_inputs
from aatui.cli.settings import columns_of
from aatui.cli.streams import Messages
from aatui.engine.clustering.cluster import cluster_documents, cluster_each
from aatui.engine.clustering.result import Clustering
from aatui.engine.corpus.document import Document, Notice
from aatui.engine.corpus.load import load_texts
from aatui.engine.errors import AatuiError
from aatui.reports.report import ClusterReport
from aatui.reports.wording import left_out


def run(options: Namespace, messages: Messages) -> int:
    if options.closed and not options.known:
        raise AatuiError("--closed applies only with --known.")
    output = Output(options, messages, ("table", "json", "csv", "html"))
    documents = load_texts(options.paths, columns=columns_of(options), job=messages.job)
    protect_inputs(options, documents)
    model, notices = None, tuple[Notice, ...]()
    if options.known:
        inputs = read_inputs(options, messages, questioned=False)
        protect_inputs(options, inputs.documents)
        saved, notices = inputs.source.settings, inputs.notices
        model = inputs.model(replace(saved, closed=options.closed or saved.closed), messages)
    choices = {"authors": options.authors, "method": options.method, "model": model}
    if options.documents:
        name = options.paths[0] if len(options.paths) == 1 else "documents"
        clusterings = [cluster_documents(documents, name=name, job=messages.job, **choices)]
        skipped = left_out(documents, clusterings[0])
    else:
        clusterings, skipped = _each(documents, partial(cluster_each, job=messages.job, **choices))
    messages.notices(Notice("skipped", reason) for _, reason in skipped)
    output.report(ClusterReport(clusterings, notices, skipped, options.explain, documents, model))
    return 0


def _each(
    documents: Sequence[Document], group: Callable[[Sequence[Document]], Sequence[Clustering]]
) -> tuple[list[Clustering], list[tuple[str, str]]]:
    """One unusable document does not stop the others."""
    try:
        return list(group(documents)), []
    except AatuiError:
        clusterings: list[Clustering] = []
        skipped = []
        for document in documents:
            try:
                clusterings += group([document])
            except AatuiError as error:
                skipped.append((document.name, str(error)))
        if not clusterings:
            raise
        return clusterings, skipped
