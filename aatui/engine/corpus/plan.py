"""What a layout decides: which files to read, and whose they are."""

from dataclasses import dataclass, field

from aatui.engine.corpus.document import Notice
from aatui.engine.corpus.files import File


@dataclass
class Plan:
    """A known file with no author names its own: it is a table or mail."""

    layout: str
    known: list[tuple[File, str | None]] = field(default_factory=list)
    questioned: list[File] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    def leave_out(self, file: File, reason: str) -> None:
        self.known.append((file._replace(problem=file.problem or reason), None))
