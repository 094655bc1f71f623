"""Starting the clustering of a document or of whole files."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from aatui.engine.job import Job
from aatui.reports.wording import counted, left_out
from aatui.ui.case import Grouping
from aatui.ui.desk import Desk
from aatui.ui.dialogs.path import PathDialog

if TYPE_CHECKING:
    from aatui.engine.clustering.result import Clustering


async def ask_document(desk: Desk, typed: str = "") -> None:
    last = desk.case.grouping or Grouping(desk.case.known_path or "")

    def chosen(path: str) -> None:
        regroup(desk, Grouping(path, method=last.method))
        desk.go("cluster")

    title = "A document to split by author, or a folder of files to group"
    await PathDialog(title, last.path, chosen).open(desk.app, typed)


def regroup(desk: Desk, wanted: Grouping) -> None:
    """One text is split into paragraphs, and several are grouped whole."""
    case = desk.case
    model = case.run.model if case.run and wanted.named else None

    def work(job: Job) -> tuple[Grouping, Clustering]:
        from aatui.engine.clustering.cluster import cluster, cluster_documents
        from aatui.engine.corpus.load import load_texts

        documents = wanted.documents or load_texts([wanted.path], columns=case.columns, job=job)
        authors, method = wanted.authors, wanted.method
        if len(documents) == 1:
            found = cluster(documents[0], authors=authors, method=method, model=model, job=job)
        else:
            found = cluster_documents(
                documents, name=wanted.path, authors=authors, method=method, model=model, job=job
            )
        # These are worked out on first use, which must not be on the screen's thread.
        _ = found.features, found.positions, found.whole_files and found.tree
        return replace(wanted, documents=documents, model=model), found

    def done(found: tuple[Grouping, Clustering]) -> None:
        case.grouping, case.clustering = found
        if skipped := left_out(case.grouping.documents, case.clustering):
            desk.say(f"Left out {counted(len(skipped), 'file')}: {skipped[0][1]}")

    desk.jobs.start("cluster", "Clustering", work, done)
