"""How any program reports: a line of JSON that is a transcript's entry, or a request's usage."""

from collections.abc import Iterator
from typing import get_args

import msgspec

from puzzlehand.bench.agents.clients.recipe import Line, Reader
from puzzlehand.runs.events import Usage
from puzzlehand.runs.transcript import Entry, Kind


class OwnFormat(Reader):
    @staticmethod
    def recognises(line: Line) -> bool:
        return line.get("kind") in (*get_args(Kind), "usage")

    def read(self, line: Line) -> Iterator[Entry]:
        if line["kind"] == "usage":
            self.usage += msgspec.convert(line, Usage)
            self.model = line.get("model", self.model)
        else:
            yield msgspec.convert(line, Entry)
