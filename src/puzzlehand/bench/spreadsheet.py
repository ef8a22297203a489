"""CSV that a spreadsheet opens without running anything in it."""

import csv
import io
from collections.abc import Mapping, Sequence

from puzzlehand.core.report import printable


def text_cell(value: object) -> object:
    """Text that would start a formula gets the apostrophe that marks it as text."""
    if isinstance(value, str) and (
        value.startswith(("\t", "\r", "\n")) or value.lstrip().startswith(("=", "+", "-", "@"))
    ):
        return f"'{value}"
    return value


def csv_of(columns: Sequence[str], rows: Sequence[Mapping[str, object]]) -> str:
    """Text is always quoted, so that no other separator, such as `;`, can split a cell."""
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerow(columns)
    writer = csv.writer(output, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([text_cell(row.get(column)) for column in columns] for row in rows)
    return printable(output.getvalue())
