"""The errors that a caller is meant to catch."""


class AatuiError(Exception):
    """A wrong call or unusable input. The message is one sentence for the user."""


class WrongSettings(AatuiError):
    """The message names the command's options that would cure it, and quotes nothing else."""


class NoOpenSet(WrongSettings):
    """The method cannot answer "none of these" as things stand. A closed set would do."""


class NeedsImpostors(NoOpenSet):
    """So would impostors."""


class Cancelled(Exception):
    """The job was cancelled."""
