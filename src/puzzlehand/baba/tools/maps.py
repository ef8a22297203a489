"""Tools for maps. In a run that has none, the pack's levels stand for the map."""

from contextlib import suppress
from typing import Annotated

import msgspec

from puzzlehand.baba.tools.position import BabaCall, is_live
from puzzlehand.baba.view.changes import active_rules
from puzzlehand.backends.protocol import Route
from puzzlehand.core.errors import Error, Refusal
from puzzlehand.core.report import Report, lines, pairs
from puzzlehand.tools import navigation
from puzzlehand.tools.definition import arg, tool
from puzzlehand.tools.guards import next_on_arrival
from puzzlehand.tools.spelling import spell_call


class RouteArguments(msgspec.Struct):
    target: Annotated[str, arg("A level's id or name.", positional=True)] = ""
    execute: Annotated[bool, arg("Walk there and enter it.")] = False
    dry_run: Annotated[bool, arg("Only plan, which is the default.", rare=True)] = False
    no_rules_summary: Annotated[bool, arg("Leave out the level's rules.", rare=True)] = False


class RouteReport(Report, kw_only=True):
    slot: int | None
    world: str
    map: str
    leveltree: list[str]
    cursor: tuple[int, int]
    source: str
    target: str
    coords: tuple[int, int]
    skipped_unreachable: list[str]
    moves: str
    command: str
    rules: list[str] | None = None
    next_command: str | None = None
    next_reason: str | None = None

    def text(self) -> str:
        slot = {} if self.slot is None else {"slot": self.slot}
        return lines(
            [
                pairs(**slot, world=self.world, map=self.map),
                pairs(leveltree=",".join(self.leveltree)) if self.leveltree else None,
                pairs(cursor=str(self.cursor), source=self.source),
                pairs(target=self.target, coords=str(self.coords)),
                pairs(skipped_unreachable=self.skipped_unreachable)
                if self.skipped_unreachable
                else None,
                pairs(moves=self.moves),
                None if self.rules is None else pairs(rules=self.rules),
                pairs(next_command=self.next_command)
                if self.next_command
                else pairs(command=self.command),
                self.next_reason and pairs(next_reason=self.next_reason),
            ]
        )


@tool(destructive=True)
def map_route(call: BabaCall, args: RouteArguments) -> Report:
    """Plan the map cursor's way to the first unpassed level within reach, or to `target`."""
    execute = args.execute and not args.dry_run
    if not call.is_campaign and not execute and (is_live(call) or _names_real_game(call)):
        return _route_report(call, _route_without_a_run(call, args.target or None))
    if not (call.is_campaign or is_live(call)) and _names_real_game(call):
        raise Refusal("This run is on sim, so the real game is not moved. Use --backend live.")
    if (route := _route(call, args.target)) is None:
        going = navigation.NavigateArguments(target=args.target, dry_run=not execute)
        return navigation.navigate_next.run(call, going)
    report = _route_report(call, route)
    if not execute:
        return report
    call.session.enter(route.target)
    seen = call.session.observe_board()
    if not args.no_rules_summary:
        report.rules = list(active_rules(seen.board))
    tool_name, arguments, report.next_reason = next_on_arrival(call)
    report.next_command = spell_call(call, tool_name, arguments)
    return report


class Journey(Report, kw_only=True):
    route: RouteReport
    arrival: Report

    def text(self) -> str:
        skipped = self.route.skipped_unreachable
        way = pairs(map=self.route.map, moves=self.route.moves)
        return lines(
            [way, pairs(skipped_unreachable=skipped) if skipped else None, self.arrival.text()]
        )

    def json_value(self) -> object:
        return msgspec.to_builtins(self.arrival.json_value(), enc_hook=str) | {"route": self.route}


def _navigate(call: BabaCall, args: navigation.NavigateArguments) -> Report:
    route = None
    with suppress(Error):  # what stops the plan stops the journey too, which says so
        route = planned_route(call, args.target)
    arrival = navigation.navigate_next.run(call, args)
    if not (route and isinstance(arrival, navigation.Arrival)):
        return arrival
    travels = arrival.target.level == route.target and (arrival.entered or args.dry_run)
    return Journey(route=route, arrival=arrival) if travels else arrival


navigate_next = msgspec.structs.replace(navigation.navigate_next, run=_navigate)


def planned_route(call: BabaCall, target: str) -> RouteReport | None:
    route = _route(call, target)
    return _route_report(call, route) if route else None


def _names_real_game(call: BabaCall) -> bool:
    return call.settings.path_option("save_dir") is not None


def _route(call: BabaCall, target: str) -> Route | None:
    call.session.observe()
    return call.session.backend.route(target or None)


def _route_without_a_run(call: BabaCall, target: str | None) -> Route:
    """The files and the save are enough, so the game need not be running."""
    from puzzlehand.baba.live.level_files import level_files_of
    from puzzlehand.baba.live.link import Link
    from puzzlehand.baba.live.navigator import Navigator

    link = Link(call.settings)
    state = link.state_if_any()
    on_map = state if state and level_files_of(link.installation, state).place.is_map else None
    return Navigator(link).route(on_map.world if on_map else None, on_map, target)


def _route_report(call: BabaCall, route: Route) -> RouteReport:
    return RouteReport(
        slot=route.slot,
        world=route.target.world,
        map=route.map,
        leveltree=list(route.stack),
        cursor=route.cursor,
        source=route.cursor_source,
        target=route.target.level,
        coords=route.cell,
        skipped_unreachable=list(route.skipped),
        moves=",".join([*route.moves, call.settings.flags.get("enter_key", "enter")]),
        command=spell_call(call, "map_route", {"target": route.target.level, "execute": True}),
    )
