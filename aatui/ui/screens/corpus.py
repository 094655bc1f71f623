"""The corpus screen."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.text import Text
from textual.containers import Horizontal
from textual.widget import Widget

from aatui import sample
from aatui.engine.corpus.document import Document
from aatui.engine.job import Job
from aatui.reports.wording import counted, shared_folder
from aatui.ui.keys import key
from aatui.ui.look import FAINT, WARNING, hint, named, plain, shortener
from aatui.ui.screens.page import (
    FILTER,
    METHOD,
    NEXT_PANE,
    PASTE,
    SAVE,
    TRAIN,
    TYPED_PATH,
    ZOOM,
    Page,
)
from aatui.ui.views import corpus as view
from aatui.ui.widgets.chrome import Note
from aatui.ui.widgets.deck import Deck
from aatui.ui.widgets.pane import Pane
from aatui.ui.widgets.reader import Reader
from aatui.ui.widgets.rows import Cells, Column, Rows

_OUT = Column("", 3)
_WORDS = Column("Words", 9, right=True)


@dataclass(frozen=True, eq=False)
class Group:
    author: str | None  # None for the questioned texts
    documents: Sequence[Document]


class CorpusPage(Page):
    BINDINGS = [  # noqa: RUF012
        key("s", "sample", "Open the sample and train on it", "Sample"),
        TRAIN,
        METHOD,
        key("x,space", "leave_out", "Leave this author or text out, or take it back", "Leave out"),
        key("r", "relabel", "Give this text, or all this author's, another author", "Relabel"),
        NEXT_PANE,
        key("o", "open", "Open known texts or a saved model", "Open"),
        key("u", "questioned", "Open questioned texts", "Questioned"),
        FILTER,
        PASTE,
        SAVE,
        ZOOM,
        key("enter", "inward", "From an author to the texts, and from a text to its preview"),
        key("i", "impostors", "Open impostors: texts by other people, which sharpen 'none'"),
        key("U", "reset", "Undo all leaving out and relabelling"),
        key("c", "split", "Split one document by author, or group files", "Cluster"),
        *TYPED_PATH,
    ]

    def body(self) -> Iterable[Widget]:
        self._words: dict[Document, int] = {}
        self._uncounted: Sequence[Document] = ()
        self._notified: tuple[object, ...] = ()
        self._group: Group | None = None
        self._short = shortener(())
        self._summary = Note()
        columns = Column("Author", 40, 1), _OUT, Column("Texts", 6, right=True), _WORDS
        self._authors = Rows("Authors", self._author_cells, columns, moved=self._show_texts)
        columns2 = Column("Text", 60, 1, tail=True), _OUT, _WORDS
        self._texts = Rows("Texts", self._text_cells, columns2, moved=self._show_preview)
        self._preview, self._notices = Reader("Preview"), Pane("Notices", id="notices")
        self._deck = Deck({"Preview": self._preview, "Notices": self._notices})
        yield from (self._summary, Horizontal(self._authors, self._texts, id="lists"), self._deck)

    def entered(self) -> None:
        idle = not (self.desk.busy or "check" in self.desk.jobs.running)
        if self.case.source and self.case.findings is None and idle:
            self.desk.check()

    def show(self) -> list[Text] | None:
        case = self.case
        if case.source is None:
            return [hint(" Opening…")] if self.desk.busy else view.welcome(case)
        self._summary.show(view.summary(case, self.app.size.width))
        if self.changed(case.training, case.questioned):
            groups: dict[str | None, list[Document]] = defaultdict(list)
            for document in case.known:
                groups[case.author_of(document)].append(document)
            listed = [Group(a, groups[a]) for a in sorted(groups, key=lambda a: str(a).casefold())]
            questioned = case.texts + case.pasted
            self._authors.show(([Group(None, questioned)] if questioned else []) + listed)
            self._uncounted = [d for d in case.known + questioned if d not in self._words]
        # Training analyses the same texts, so the count waits for it and then costs little.
        if self._uncounted and not self.desk.busy:
            self._count_words()
        if (state := (case.notices, case.findings is not None)) != self._notified:
            self._show_notices(*state)
        return None

    def _show_notices(self, notices: tuple[object, ...], checked: bool) -> None:
        found, self._notified = self.case.notices, (notices, checked)
        self._notices.title = title = f"Notices ({len(found)})" if found else "Notices"
        folder = shared_folder(d.name for d in self.case.known + self.case.texts)
        self._notices.show(lambda _: view.notices(found, checked, folder * (len(folder) > 1)))
        self._deck.views = {"Preview": self._preview, title: self._notices}
        first_look = found and self.focused in (self._authors, None)
        self._deck.arrange_views(focus=self._notices if first_look else None)

    def _count_words(self) -> None:
        run, waiting, self._uncounted = self.case.run, self._uncounted, ()

        def work(job: Job) -> dict[Document, int]:
            from aatui.engine.text.analyser import Analyser

            analyser = run.model.analyser if run else Analyser()
            texts = [document.text for document in waiting if document.text]
            counts = dict(zip(texts, analyser(texts, job).word_counts().tolist(), strict=True))
            return {document: counts.get(document.text, 0) for document in waiting}

        def done(words: dict[Document, int]) -> None:
            self._words |= words
            self._authors.repaint()
            self._texts.repaint()

        self.desk.jobs.start("words", "Counting words", work, done)

    def _total(self, documents: Sequence[Document]) -> str:
        counts = [self._words.get(document, -1) for document in documents]
        return "…" if -1 in counts else f"{sum(counts):,}"

    def _author_cells(self, group: Group) -> Cells:
        kept = [d for d in group.documents if d not in self.case.left_out]
        name = named(group.author or "(questioned)", "" if kept else FAINT)
        return name, "" if kept else Text("out", WARNING), f"{len(kept):,}", self._total(kept)

    def _text_cells(self, document: Document) -> Cells:
        out = document in self.case.left_out
        name = plain(self._short(document.name), FAINT if out else "")
        if document in self.case.relabelled:
            name.append(plain(f" (was {document.author})", WARNING))
        words = Text("unusable", WARNING) if document.problem else self._total([document])
        return name, Text("out", WARNING) if out else "", words

    def _show_texts(self) -> None:
        before, group = self._group, self._authors.current
        if group is not before:
            self._group, documents = group, group.documents if group else ()
            self._short = shortener(document.name for document in documents)
            same = bool(before and group and before.author == group.author)
            self._texts.filter = self._texts.filter if same else ""
            self._texts.show(documents, None if same else 0)

    def _show_preview(self) -> None:
        document = self._texts.current
        problem = document and document.problem and f"This file is skipped: {document.problem}."
        self._preview.show(problem or (document.text if document else ""))

    def on_descendant_focus(self) -> None:
        if self.focused is self._texts:
            self._deck.arrange_views(focus=self._preview)

    @property
    def _chosen(self) -> Sequence[Document]:
        if self.focused is self._authors:
            return self._group.documents if self._group else ()
        text = self._texts.current
        return [text] if text and self.focused in (self._texts, self._preview) else ()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        case = self.case
        offered = {
            **dict.fromkeys(("sample", "split", "path"), case.source is None),
            "leave_out": bool(self._chosen),
            "relabel": bool(self._chosen and self._chosen[0].author),
            "inward": self.focused in (self._authors, self._texts),
            "reset": bool(case.left_out or case.relabelled),
        }
        return offered[action] if action in offered else super().check_action(action, parameters)

    def action_sample(self) -> None:
        self.desk.open(str(sample.KNOWN), [str(sample.UNKNOWN)], train=True)

    def action_inward(self) -> None:
        self.action_pane(1)

    def action_leave_out(self) -> None:
        self.case.toggle(self._chosen)

    def action_reset(self) -> None:
        self.case.left_out, self.case.relabelled = set(), {}
        self.case.revise()

    async def action_relabel(self) -> None:
        from aatui.ui.dialogs.choice import Choice

        documents, case = self._chosen, self.case
        authors = {str(a) for d in case.known for a in (d.author, case.author_of(d))}
        what = (
            self._short(documents[0].name)
            if len(documents) == 1
            else counted(len(documents), "text")
        )
        options = {author: (author,) for author in sorted(authors)}

        def relabel(name: str) -> None:
            if name != current:
                case.relabel(documents, name)
                self.desk.say(f"Moved {what} from {current} to {name}. U undoes all edits.")

        current = case.author_of(documents[0])
        title = f"Who wrote {what}? Now: {current}"
        await Choice(title, options, relabel, current=current, new=str).open(self.app)

    async def action_split(self) -> None:
        from aatui.ui.grouping import ask_document

        await ask_document(self.desk)

    async def action_open(self, typed: str = "") -> None:
        from aatui.ui.dialogs.path import PathDialog

        title = "Known texts: a folder, a table or a saved model"
        await PathDialog(title, self.case.known_path, self.desk.open).open(self.app, typed)

    action_path = action_open

    async def action_questioned(self) -> None:
        from aatui.ui.dialogs.path import PathDialog

        near = next(iter(self.case.questioned_paths), self.case.known_path)
        title = "Questioned texts: a file or a folder"
        await PathDialog(title, near, lambda path: self.desk.open(None, [path])).open(self.app)

    async def action_impostors(self) -> None:
        from aatui.ui.dialogs.path import PathDialog

        near = self.case.impostor_path or self.case.known_path
        title = "Impostors: texts by people who are not candidates"
        await PathDialog(title, near, lambda path: self.desk.open(impostors=path)).open(self.app)
