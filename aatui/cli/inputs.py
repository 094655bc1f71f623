"""From a command's options to texts, settings and a model."""

from argparse import Namespace
from dataclasses import dataclass

from aatui.cli.settings import columns_of
from aatui.cli.streams import Messages
from aatui.engine.attribution.model import Model
from aatui.engine.attribution.settings import Settings
from aatui.engine.corpus.checks import check_corpus
from aatui.engine.corpus.document import Document, Notice
from aatui.engine.corpus.load import load_texts
from aatui.engine.errors import AatuiError
from aatui.engine.storage.source import Source, open_known


@dataclass(frozen=True, eq=False)
class Inputs:
    source: Source
    questioned: tuple[Document, ...]
    impostors: tuple[Document, ...]
    notices: tuple[Notice, ...]

    @property
    def documents(self) -> tuple[Document, ...]:
        return self.source.corpus.known + self.questioned + self.impostors

    def model(self, settings: Settings, messages: Messages) -> Model:
        model = self.source.model(
            settings, impostors=self.impostors, job=messages.job, questioned=self.questioned
        )
        for note in model.notes:
            messages.say(note)
        return model


def read_inputs(
    options: Namespace, messages: Messages, *, questioned: bool, brief: bool = False
) -> Inputs:
    """Reads KNOWN, and UNKNOWN if asked, and says what the checks find.

    With `brief`, a saved model's own texts are not checked again.
    """
    job, columns = messages.job, columns_of(options)
    source = open_known(options.known, columns=columns, job=job)
    texts: tuple[Document, ...] = ()
    if questioned:
        given = options.unknown
        texts = load_texts(given, columns=columns, job=job) if given else source.corpus.questioned
        if not texts:
            raise AatuiError(f"{options.known} holds no questioned texts; name some after it.")
    impostors, notices = source.impostors, source.corpus.notices
    if getattr(options, "impostors", None) and not options.closed:
        impostors = load_texts([options.impostors], columns=columns, job=job)
        notices += check_corpus((), [d for d in impostors if d.problem], job)
    checked = brief and source.saved is not None and not options.verbose
    notices += check_corpus(source.corpus.known, texts, job, known_checked=checked)
    # What concerns only a saved model's own texts was said when it was trained.
    own = {d.name for d in source.corpus.known} if source.saved and not options.verbose else set()
    own.difference_update(d.name for d in texts)
    messages.notices(n for n in notices if not (own and own.issuperset(n.documents)))
    if source.settings.closed and getattr(options, "closed", True) is None:
        messages.say("The model was saved as a closed set; --open lets it answer 'none'.")
    return Inputs(source, texts, impostors, notices)
