"""The run's levels, in pages. It stands in for a map where the backend has none."""

from typing import Annotated

import msgspec

from puzzlehand.core.errors import Refusal
from puzzlehand.core.report import Report, flag, lines, pairs, show
from puzzlehand.runs.state import RunState
from puzzlehand.tools.definition import AnyCall, Live, arg, tool

PAGE_SIZE = 30


class LevelEntry(msgspec.Struct):
    level: str
    name: str
    par: int | None
    par_proven: bool
    status: str
    """`passed`, `tried` or `new`."""

    def text(self) -> str:
        par = {"par": self.par, "par_proven": flag(self.par_proven)} if self.par else {}
        name = {"name": self.name} if self.name not in ("", self.level) else {}
        return f"{show(self.level)} {pairs(status=self.status, **par, **name)}"


class LevelList(Report, kw_only=True):
    backend: str
    context: str
    passed: list[str]
    unpassed: list[str]
    page: int
    pages: int
    levels: list[LevelEntry]
    """Those of this page."""

    def text(self) -> str:
        total = len(self.passed) + len(self.unpassed)
        head = pairs(backend=self.backend, context=self.context, passed=len(self.passed), of=total)
        if self.pages > 1:
            head += f" page={self.page}/{self.pages} (list_levels takes page)"
        following = "navigate_next" if self.unpassed else "show_score"
        return lines(
            [
                head,
                *(entry.text() for entry in self.levels),
                pairs(next=following) if self.context == "map" else None,
            ]
        )


def level_list(state: RunState, limit: int | None = None, page: int = 0) -> LevelList:
    """Page 0 is the one with the first level that is not passed."""
    entries = [_entry(state, index) for index in range(len(state.header.levels))]
    size = (PAGE_SIZE if limit is None else limit) or len(entries) or 1
    pages = max(1, -(-len(entries) // size))
    if page > pages:
        raise Refusal(f"There is no page {page}. Give one from 1 to {pages}.")
    unpassed = [index for index, entry in enumerate(entries) if entry.status != "passed"]
    page = page or min(unpassed, default=0) // size + 1
    return LevelList(
        backend=state.header.backend,
        context="level" if state.attempt else "map",
        passed=[entry.level for entry in entries if entry.status == "passed"],
        unpassed=[entries[index].level for index in unpassed],
        page=page,
        pages=pages,
        levels=entries[(page - 1) * size : page * size],
    )


def _entry(state: RunState, index: int) -> LevelEntry:
    place = state.header.levels[index].place
    totals = state.level_totals.get(place.key)
    status = "tried" if totals and totals.total_steps else "new"
    status = "passed" if state.has_passed(place) else status
    return LevelEntry(place.level, place.name, place.par, place.par_proven, status)


class ListArguments(msgspec.Struct):
    page: Annotated[int, arg("From 1.")] = 0
    limit: Annotated[int, arg("Levels a page; 0 for all.", rare=True)] = PAGE_SIZE


@tool(read_only=True, live=Live.NONE)
def list_levels(call: AnyCall, args: ListArguments) -> LevelList:
    """List the levels."""
    if call.is_campaign or not call.session.state.header.levels:
        raise Refusal("This run's levels are on its maps. Call read_state on a map.")
    return level_list(call.session.state, args.limit, args.page)
