"""CSV, TSV and JSON as rows of cells, however a spreadsheet or an editor saved them."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from aatui.engine.corpus import limits
from aatui.engine.corpus.clean import normalise
from aatui.engine.corpus.document import Unusable

Row = list[str]
# How many rows of titles and notes may stand above the header.
_PREAMBLE = 30
_PROBE = 100_000


def heading(cell: str) -> str:
    """Headings match in any letter case, and with any spacing or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", cell.casefold())) or cell.strip()


def table_rows(text: str, suffix: str, is_first: Callable[[Row], bool]) -> list[Row]:
    """The rows that are not empty, from the one that `is_first` accepts, or else from the top.

    The delimiter is whichever gives such a row: counting marks misleads where cells hold prose.
    """
    text = normalise(text)
    if "json" in suffix:
        return _records_as_rows(parse_json(text))
    delimiters = "\t,;|" if suffix in ("tsv", "tab") else ",;\t|"
    found = []
    for delimiter in delimiters:
        top = list(islice(_split(text[:_PROBE], delimiter), _PREAMBLE))
        starts = [index for index, row in enumerate(top) if is_first(row)]
        # A title can be one word that is also a heading, so a row of several cells comes first.
        widths = [sum(bool(cell.strip()) for cell in row) for row in top]
        start = next((index for index in starts if widths[index] > 1), starts[0] if starts else 0)
        found.append((bool(starts), widths[start] if top else 0, delimiter, start))
    _, _, delimiter, start = max(found, key=lambda choice: choice[:2])
    if delimiter == "\t":
        # Many programs write TSV with no quoting at all, so a text may open with a quotation mark.
        with suppress(Unusable):
            return list(_split(text, delimiter, strict=True))[start:]
        return list(_split(text, delimiter, quoted=False))[start:]
    return list(_split(text, delimiter, strict=True))[start:]


def _split(
    text: str, delimiter: str, *, strict: bool = False, quoted: bool = True
) -> Iterator[Row]:
    csv.field_size_limit(limits.FILE_BYTES)
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    line = 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                yield row
            line = reader.line_num + 1
    except csv.Error:
        raise Unusable(
            f"the row at line {line} has a stray quotation mark; "
            'inside a quoted cell, write each one twice ("")'
        ) from None


def parse_json(text: str) -> list[object]:
    """Each JSON value in the text: one for a JSON file, many for JSON Lines."""
    decoder, values = json.JSONDecoder(strict=False), []
    position, gap = 0, re.compile(r"[\s,]*")
    try:
        while (position := gap.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            value, position = decoder.raw_decode(text, position)
            values.append(value)
    except json.JSONDecodeError as error:
        raise Unusable(f"line {error.lineno} is not valid JSON ({error.msg})") from None
    except (RecursionError, ValueError):
        raise Unusable("its JSON is nested too deeply or holds too long a number") from None
    return values


def _records_as_rows(values: list[object]) -> list[Row]:
    items = [item for value in values for item in (value if isinstance(value, list) else [value])]
    records = [item for item in items if isinstance(item, dict)]
    if len(records) < len(items):
        raise Unusable("its JSON is not one object for each text")
    cells = [{heading(key): value for key, value in record.items()} for record in records]
    header = list(dict.fromkeys(key for record in cells for key in record))
    return [header, *([_cell(record.get(key)) for key in header] for record in cells if record)]


def _cell(value: object) -> str:
    if isinstance(value, list):
        return "\n\n".join(map(_cell, value))
    if isinstance(value, dict):
        return _cell(value.get("name", json.dumps(value, ensure_ascii=False)))
    return "" if value is None else str(value)
