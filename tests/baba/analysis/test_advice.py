"""A hint says only what is true, and its advice works when it is followed exactly."""

import json
import re

import pytest

from tests.playing import MAKE_WIN, WALK, Agent, agent_on, write_pack


def candidates(agent):
    return agent.rule_goal_scan(top=0, ignore_loop_guard=True).report.candidates


FENCED_OFF = """
WATER IS   DEFEAT wall .    .    .  water .
wall  wall wall   wall .    .    .  water flag
BABA  .    .      .    PUSH baba .  water .
IS    .    .      .    .    .    .  water ROCK
YOU   rock rock   .    .    .    .  water IS
WALL  IS   STOP   FLAG IS   WIN  .  water TELE
"""


def test_a_teleporter_elsewhere_does_not_free_words_that_are_fenced_off(tmp_path):
    agent = agent_on(tmp_path, a=FENCED_OFF)
    assert agent.read_state().report.advice.hazards == []
    assert [it for it in candidates(agent) if "water" in it["delta"]] == []


CORNERED = """
.     .    .      .    .    skull FLAG
.     .    .      .    .    skull flag
.     BABA IS     YOU  .    skull .
.     .    .      .    baba skull skull
SKULL IS   DEFEAT wall .    .     .
WALL  IS   STOP   wall .    .     .
"""


def test_no_hint_takes_the_you_rule_apart_and_the_lack_of_a_win_is_told(tmp_path):
    report = agent_on(tmp_path, a=CORNERED).rule_goal_scan(top=0).report
    assert [it for it in report.candidates if re.search("is baba|flag", it["delta"])] == []
    assert report.summary.startswith("No single rule change was found")


BEHIND_YOU = """
wall wall wall wall wall wall LAVA IS   HOT  BABA
baba BABA IS   YOU  .    wall .    .    .    IS
wall .    wall wall wall wall .    lava lava MELT
.    .    .    .    .    .    .    lava .    .
.    LAVA IS   .    PUSH .    .    lava .    flag
.    .    .    .    .    .    .    lava .    .
WALL IS   STOP FLAG IS   WIN  .    lava .    .
"""


def test_the_search_that_a_hint_gives_finds_what_the_hint_promises(tmp_path):
    agent = agent_on(tmp_path, a=BEHIND_YOU)
    hints = candidates(agent)
    assert "+ lava is push" in [it["delta"] for it in hints]
    for hint in hints:
        assert hint["why"] == "The level can then be won with no other rule change."
        moves = agent.follow(hint["search_next"]).report.finding.moves
        expected = json.loads(hint["action_check_expect"])
        check = agent.check_moves(moves=moves, allow_long=True, **expected).report
        assert check.check == "pass"
        if check.next != "record_pass":
            (only,) = candidates(agent)
            assert only["kind"] == "no_rule_change"
        agent.restart_level(force=True)


def test_a_failed_search_gives_a_call_that_succeeds(tmp_path):
    agent = agent_on(tmp_path, a=BEHIND_YOU)
    failure = agent.search_route(make_rule="lava is push").report.finding
    assert failure.search_status == "scope_exhausted"
    call = failure.next.removeprefix("this finds a route: ")
    assert agent.follow(call).report.finding.rules_added == ["lava is push"]


def test_a_locked_run_is_not_told_that_it_can_win(tmp_path):
    pack = write_pack(tmp_path / "p", a=WALK, b=BEHIND_YOU)
    agent = Agent(locked=True, assist="guided", pack=pack)
    report = agent.rule_goal_scan(top=0).report
    assert "no_rule_change" not in [it["kind"] for it in report.candidates]
    assert report.completion_probe.keys() == {"actors", "win_subjects"}
    agent.navigate_next(target="b")
    hints = agent.rule_goal_scan(top=0).report.candidates
    (push,) = (it for it in hints if it["delta"] == "+ lava is push")
    assert push["why"] == "Pushing might then lead to flag, which would be WIN."
    assert (push["evidence"], "search_next" in push) == ("the simulator does it", False)


FRAGILE = """
BABA IS   YOU  .  .    ice FLAG
.    .    .    .  .    ice IS
.    BABA IS   {} .    ice WIN
.    .    baba .  .    ice flag
ICE  {}   {}   .  .    ice .
"""


@pytest.mark.parametrize(
    ("own", "verb", "other"),
    [
        ("SINK", "IS", "RED"),
        ("WEAK", "IS", "RED"),
        ("MELT", "IS", "HOT"),
        ("OPEN", "IS", "SHUT"),
        ("SHUT", "IS", "OPEN"),
    ],
)
def test_what_destroys_you_by_your_own_rule_bars_the_way(tmp_path, own, verb, other):
    agent = agent_on(tmp_path, a=FRAGILE.format(own, verb, other))
    rule = f"baba is {own.lower()}"
    found = agent.spatial_diagnostics().report.actor_enclosure
    assert found.reachable == 16
    assert rule in [it.rule for it in found.break_first_candidates]
    assert found.needs_break_first or own in ("OPEN", "SHUT")  # those are not proved
    assert candidates(agent)[0]["delta"] == f"- {rule}"
    assert f"'{rule}'" in agent.search_route(reach="7,5").report.finding.obstacle


def test_what_eats_you_bars_the_way(tmp_path):
    agent = agent_on(tmp_path, a=FRAGILE.format("RED", "EAT", "BABA"))
    assert agent.spatial_diagnostics().report.actor_enclosure.reachable == 16


def test_the_tile_named_to_break_a_hazard_can_be_pushed(tmp_path):
    rows = """
    FLAG IS   WIN  WALL IS   STOP
    wall wall wall wall .    .
    BABA IS   YOU  AND  SINK wall
    wall wall wall wall baba flag
    """
    (hazard,) = agent_on(tmp_path, a=rows).read_state().report.advice.hazards
    assert hazard == "baba is sink (move text_sink@(5,3))"


@pytest.mark.parametrize(
    ("goal", "obstacle"),
    [
        ({"break_rule": "water is defeat"}, "no word of 'water is defeat' can be pushed"),
        ({"make_rule": "water is push"}, "WATER"),
        ({"reach": "9,2"}, "barred by 'water is defeat'"),
    ],
)
def test_a_search_that_cannot_succeed_names_its_obstacle(tmp_path, goal, obstacle):
    failure = agent_on(tmp_path, a=FENCED_OFF).search_route(**goal).report.finding
    assert obstacle in failure.obstacle
    assert "search_route" not in failure.next


def test_analyze_leaves_the_size_of_the_search_to_json(tmp_path):
    answer = agent_on(tmp_path, a=MAKE_WIN).search_route(analyze=True)
    assert "(the search moves no other word)" in answer
    assert "target_" not in answer and "mobility" not in answer


JOIN_THE_GROUP = """
BABA  IS  YOU  . .     . rock .
FLAG  IS  WIN  . .     . rock flag
GROUP IS  PUSH . .     . rock .
ROCK  IS  STOP . .     . rock .
.     .   .    . .     . rock .
ROCK  IS  .    . GROUP baba rock .
"""


def test_joining_a_group_is_tried_for_the_groups_properties(tmp_path):
    best = candidates(agent_on(tmp_path, a=JOIN_THE_GROUP))[0]
    assert best["delta"] == "+ rock is group"


def test_a_win_object_that_a_walk_only_swaps_with_is_not_reachable(tmp_path):
    level = "BABA IS YOU\nBABA IS SWAP\nFLAG IS WIN\nbaba . flag\n"
    probe = agent_on(tmp_path, a=level).rule_goal_scan().report.completion_probe
    assert (probe["reachable_win_objects"], probe["completion_rule_ready"]) == ([], False)


SINKS_THE_FLAG = """
FLAG  IS   PUSH  wall wall wall wall wall
baba  flag water .    FLAG .    IS   WIN
wall  wall wall  wall wall wall wall wall
BABA  IS   YOU   wall WALL IS   STOP wall
WATER IS   SINK  wall wall wall wall wall
"""


def test_a_rule_whose_route_destroys_its_subject_is_no_hint(tmp_path):
    agent = agent_on(tmp_path, a=SINKS_THE_FLAG)
    found = agent.search_route(make_rule="flag is win", no_touch_win=True).report.finding
    assert found.none_left_of == ["flag", "water"]
    assert "+ flag is win" not in [it["delta"] for it in candidates(agent)]


AGAINST_THE_BELT = """
wall wall  wall .    .    .     .
flag belt> baba .    BELT .     .
wall wall  wall .    IS   .     .
BABA IS    YOU  .    SHIFT .    .
FLAG IS    WIN  WALL IS   STOP  .
"""


def test_a_belt_is_no_free_walk_and_its_rule_is_worth_breaking(tmp_path):
    assert candidates(agent_on(tmp_path, a=AGAINST_THE_BELT))[0]["delta"] == "- belt is shift"


def test_undoing_a_bounce_off_a_belt_is_not_called_blocked(tmp_path):
    agent = agent_on(tmp_path, assist="bare", a=AGAINST_THE_BELT)
    agent.try_moves(moves="right,left,left,left,left")
    keys = agent.undo_moves(steps=6).report.result.keys
    assert [bool(key.blocked) for key in keys] == [False] * 5 + [True]
