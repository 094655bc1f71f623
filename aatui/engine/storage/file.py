"""The model file: an uncompressed ZIP archive, whose checksums reveal any damage."""

import json
import struct
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from numpy.typing import NDArray

from aatui import __version__
from aatui.engine.attribution.method import Method
from aatui.engine.attribution.methods import method_class
from aatui.engine.attribution.model import Model
from aatui.engine.attribution.settings import Settings
from aatui.engine.corpus.document import Document
from aatui.engine.errors import AatuiError
from aatui.engine.output import write_new
from aatui.engine.storage.fitted import engine_fingerprint, flatten, restore

T = TypeVar("T")

FORMAT = 1
SUFFIX = ".aatui"
# The first member. Its name stands at a fixed place, so even a cut file is recognised.
_HEADER = "aatui-model.json"
_NAME_OFFSET = 30
_DAMAGE = (
    *(zipfile.BadZipFile, EOFError, struct.error, RuntimeError, OverflowError),
    *(LookupError, TypeError, ValueError),
)


@dataclass(frozen=True, eq=False)
class Saved:
    """What a model file holds. `method` is None where another release fitted it."""

    known: tuple[Document, ...]
    impostors: tuple[Document, ...]
    settings: Settings
    method: Method | None = field(repr=False)


def is_model_file(path: str | Path) -> bool:
    """Whether the file is named as a saved model or begins as one. It may still be damaged."""
    target = Path(path).expanduser()
    try:
        return target.is_file() and (target.suffix.lower() == SUFFIX or _has_header(target))
    except OSError:
        return False


def save_model(model: Model, path: str | Path, *, overwrite: bool = False) -> None:
    """Writes one file that contains the known and impostor texts, for its owner's eyes only."""
    header = {"format": FORMAT, "version": __version__, "settings": asdict(model.settings)}
    with write_new(path, overwrite=overwrite) as file, zipfile.ZipFile(file, "w") as archive:

        def put(name: str, data: str | bytes) -> str:
            archive.writestr(zipfile.ZipInfo(name), data)  # No date, so two saves are the same.
            return name

        def store(array: NDArray[Any]) -> str:
            return put(f"cache/{len(archive.filelist)}.bin", array.tobytes())

        put(_HEADER, json.dumps(header))
        for part, documents in (("known", model.known), ("impostors", model.impostors)):
            put(f"{part}.json", json.dumps([(d.name, d.author, len(d.text)) for d in documents]))
            put(f"{part}.txt", "".join(d.text for d in documents).encode("utf-8", "surrogatepass"))
        put(f"cache/{engine_fingerprint()}.json", json.dumps(flatten(model.method, store)))


def read_model(path: str | Path) -> Saved:
    with _opened(path) as (archive, settings):
        known, impostors = _documents(archive, "known"), _documents(archive, "impostors")
        return Saved(known, impostors, settings, _cached(archive, settings))


def read_settings(path: str | Path) -> Settings:
    with _opened(path) as (_, settings):
        return settings


@contextmanager
def _opened(path: str | Path) -> Iterator[tuple[zipfile.ZipFile, Settings]]:
    target = Path(path).expanduser()
    try:
        if not target.exists():
            raise AatuiError(f"{path} does not exist.")
        if not (target.is_file() and _has_header(target)):
            raise AatuiError(f"{path} is not a model saved by aatui.")
        with zipfile.ZipFile(target) as archive:
            if any(member.compress_type != zipfile.ZIP_STORED for member in archive.filelist):
                raise ValueError("compressed, so it could unpack to any size")
            header = json.loads(archive.read(_HEADER))
            if header["format"] > FORMAT:
                raise AatuiError(f"{path} was saved by a newer aatui; upgrade to open it.")
            yield archive, _settings(header["settings"])
    except OSError as error:
        raise AatuiError(f"Cannot read {path}: {error.strerror or error}.") from error
    except _DAMAGE as error:
        raise AatuiError(f"The saved model {path} is cut short or damaged.") from error


def _has_header(path: Path) -> bool:
    with path.open("rb") as file:
        opening = file.read(_NAME_OFFSET + len(_HEADER))
    return opening.startswith(b"PK\3\4") and opening[_NAME_OFFSET:] == _HEADER.encode()


def _settings(saved: Any) -> Settings:
    """A setting that the file lacks takes its default; one that no longer exists is ignored."""
    values: dict[str, Any] = {}
    for setting in fields(Settings):
        default = setting.default
        value = _checked(saved, dict).get(setting.name, default)
        if isinstance(default, tuple):
            value = tuple(_checked(item, str) for item in value)
        elif isinstance(default, float):
            value = float(value)
        values[setting.name] = value if default is None else _checked(value, type(default))
    return Settings(**values)


def _documents(archive: zipfile.ZipFile, part: str) -> tuple[Document, ...]:
    text = archive.read(f"{part}.txt").decode("utf-8", "surrogatepass")
    documents, start = [], 0
    for name, author, length in json.loads(archive.read(f"{part}.json")):
        if length < 0:
            raise ValueError("negative length")
        label = None if author is None else _checked(author, str)
        documents.append(Document(_checked(name, str), text[start : start + length], label))
        start += length
    if start != len(text):
        raise ValueError("the lengths do not match the texts")
    return tuple(documents)


def _cached(archive: zipfile.ZipFile, settings: Settings) -> Method | None:
    """A cache that is stale or damaged costs only a refit, as the texts are the truth."""
    root = method_class(settings.method)
    try:
        data = json.loads(archive.read(f"cache/{engine_fingerprint()}.json"))
        method: Method = restore(data, root, archive.read)
    except _DAMAGE:
        return None
    return method


def _checked(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"not a {kind.__name__}")
    return value
