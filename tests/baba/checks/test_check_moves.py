import json
import time

import pytest

from tests.playing import JAM, MAKE_WIN, WALK, agent_on

SINK = """
BABA  IS   YOU   .
ROCK  IS   PUSH  .
WATER IS   SINK  .
ROCK  HAS  KEY   .
baba  rock water .
"""

BREAK = """
.    .    .    .
BABA IS   YOU  .
.    .    baba .
.    .    .    .
"""


@pytest.mark.parametrize(
    ("level", "moves", "name", "true", "false"),
    [
        (MAKE_WIN, "left", "expect_rule_added", "Flag  IS win [visible]", "baba is you"),
        (BREAK, "up", "expect_rule_removed", "baba is you", "text is push"),
        (MAKE_WIN, "left", "expect_rule_kept", "baba is you,text is push", "flag is win"),
        (MAKE_WIN, "left", "expect_rule_present", "flag is win", "baba is win"),
        (MAKE_WIN, "left", "forbid_rule_added", "baba is you", "flag is win"),
        (MAKE_WIN, "left", "forbid_rule_present", "baba is win", "baba is you"),
        (JAM, "right", "expect_moved", "rock", "wall"),
        (JAM, "right", "expect_moved_delta", "rock:east,baba:x+", "rock:-x"),
        (JAM, "right", "expect_moved_delta", "baba#4:+x", "baba#5:+x"),
        (JAM, "right", "expect_moved_delta", "rock:right", "rock:+y"),
        (JAM, "right", "expect_position", "wall@4,4", "rock@2,4"),
        (SINK, "right", "expect_appeared", "key", "rock"),
        (SINK, "right", "expect_disappeared", "rock,water", "baba"),
    ],
)
def test_each_expectation_can_hold_and_fail(tmp_path, level, moves, name, true, false):
    agent = agent_on(tmp_path, a=level)
    passed = agent.check_moves(moves=moves, **{name: [true]})
    assert (passed.exit_code, "check=pass" in passed) == (0, True)
    agent.restart_level(force=True)
    failed = agent.check_moves(moves=moves, **{name: [false]})
    assert failed.exit_code == 1
    assert f"check=fail\nmissing={name.removeprefix('expect_')}:{false}" in failed


def test_a_forbidden_removal_and_an_unforeseen_loss_of_you_both_fail(tmp_path):
    answer = agent_on(tmp_path, a=BREAK).check_moves(moves="up", forbid_rule_removed="baba is you")
    assert "missing=forbid_rule_removed:baba is you; you_rule_lost:baba is you" in answer


def test_an_expected_win_needs_a_win_in_this_attempt(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    assert "check=pass" in agent.check_moves(moves="right", expect_completion_status=2)
    won = agent.check_moves(moves="right*2", expect_completion=True, expect_completion_status=2)
    assert (won.report.check, won.report.next) == ("pass", "record_pass")
    agent.restart_level()
    assert "missing=completion_status:3" in agent.check_moves(moves="right", expect_completion=True)


RULE = ["flag is win"]


@pytest.mark.parametrize(
    ("arguments", "sign"),
    [
        ({"expect_moved_delta": ["baba:sideways"]}, "syntax_error=moved_delta:baba:sideways"),
        ({"expect_position": ["baba@3"]}, "syntax_error=position:baba@3"),
        ({"forbid_rule_added": ["flag win"]}, "syntax_error="),
        ({"expect_rule_added": RULE, "expect_rule_removed": RULE}, "cannot be both"),
        ({"expect_rule_kept": RULE, "expect_rule_removed": RULE}, "cannot be both"),
        ({"expect_rule_present": RULE, "forbid_rule_present": RULE}, "cannot be both"),
        ({"expect_rule_added": RULE, "forbid_rule_added": RULE}, "cannot be both"),
        ({"expect_rule_removed": RULE, "forbid_rule_removed": RULE}, "cannot be both"),
        ({"moves": "", "expect_rule_added": RULE}, "no moves"),
        ({"moves": "left*7,up*3"}, "suggested_first_segment=left*7,up\nsuggested_remaining=up*2"),
        ({"moves": "left*3", "max_moves": 2}, "suggested_remaining=left"),
        ({}, "no expectation"),
        ({"expect_moved": ["text_win"]}, "too weak"),
        ({"moves": "left*2", "expect_moved": ["baba"], "expect_rule_kept": RULE}, "too weak"),
        ({"expect_completion": True}, "preflight_error="),
    ],
)
def test_refusals_send_no_key(tmp_path, arguments, sign):
    agent = agent_on(tmp_path, a=MAKE_WIN)
    answer = agent.check_moves(**{"moves": "left", **arguments})
    assert answer.exit_code == 2
    assert "check=error\nreason=" in answer
    assert sign in answer
    assert agent.turn() == 0


@pytest.mark.parametrize(
    "arguments",
    [
        {"moves": "wait*9", "allow_long": True, "expect_rule_kept": ["baba is you"]},
        {"moves": "wait", "allow_no_expectation": True},
        {"moves": "left", "expect_moved": ["text_win"], "allow_weak_move": True},
        {"moves": "left", "expect_moved": ["text_win"], "expect_rule_added": RULE},
    ],
)
def test_each_refusal_has_a_way_through(tmp_path, arguments):
    assert "check=pass" in agent_on(tmp_path, a=MAKE_WIN).check_moves(**arguments)


def test_a_win_may_be_expected_with_its_rule_and_that_refusal_reopens_the_guard(tmp_path):
    agent = agent_on(tmp_path, a=MAKE_WIN)
    agent.read_state()
    agent.check_moves(moves="left", expect_completion=True)
    assert agent.read_state().exit_code == 0
    answer = agent.check_moves(moves="left", expect_completion=True, expect_rule_added=RULE)
    assert "missing=completion_status:3" in answer
    assert "preserved_progress=flag is win" in answer
    assert "next=read_state_or_single_step_undo" in answer


def test_a_failure_says_why_the_push_failed_and_how_many_undos_go_back(tmp_path):
    agent = agent_on(tmp_path, a=JAM)
    answer = agent.check_moves(moves="right*4", expect_position=["rock@5,4"])
    hints = answer.report.hints
    assert hints["push_chain_hint"][0].startswith("key 2: baba#4 at (2,4) pushing rock#")
    assert (hints["blocked_cell_hint"], hints["unsafe_undo_steps"]) == (["(4,4) wall:stop"], 4)
    assert answer.text.count("wall") == 1
    assert "undos_to_before_segment=1\nundo_expanded_steps_unsafe=true" in answer
    assert "next=read_state_before_any_undo" in answer
    agent.undo_moves()
    assert (agent.cell_of("baba"), agent.cell_of("rock")) == ((1, 4), (2, 4))


def test_no_undo_count_is_given_across_a_restart(tmp_path):
    agent = agent_on(tmp_path, a=JAM)
    agent.try_moves(moves="right")
    answer = agent.check_moves(moves="restart,down", expect_appeared=["key"])
    assert "undos_to_before_segment=None" in answer


def test_mistaking_the_word_for_the_object_is_pointed_out(tmp_path):
    answer = agent_on(tmp_path, a=JAM).check_moves(moves="right", expect_moved_delta="text_rock:+x")
    assert "object_word_hint=moved_delta:rock:+x holds" in answer


def test_only_a_focus_narrows_the_changes_and_then_you_are_still_placed(tmp_path):
    agent = agent_on(tmp_path, a=MAKE_WIN)
    whole = agent.check_moves(moves="left", expect_moved_delta="baba:-x")
    assert ("text_win#" in whole, "outside_focus" in whole, "you_at" in whole) == (
        True,
        False,
        False,
    )
    agent.undo_moves()
    focused = agent.check_moves(moves="left", expect_moved_delta="baba:-x", focus="text_win")
    assert (focused.report.check, "baba#" in focused) == ("pass", False)
    assert "you_at=(4,2)\n" in focused


def test_a_rule_change_that_was_expected_is_no_pause(tmp_path):
    agent = agent_on(tmp_path, a=MAKE_WIN)
    report = agent.check_moves(moves="LDL", expect_rule_added=RULE, expect_completion=True).report
    assert (report.check, report.result.confirmed_steps) == ("pass", 3)
    assert not (agent.run_folder() / "actions").exists()


@pytest.mark.parametrize(("cell", "verdict"), [("3,3", "pass"), ("4,3", "fail")])
def test_any_other_is_a_pause_and_the_whole_check_is_judged_after_it(tmp_path, cell, verdict):
    agent = agent_on(tmp_path, a=MAKE_WIN)
    paused = agent.check_moves(
        moves="LDL", expect_moved_delta="text_win:-x", expect_position=f"baba@{cell}"
    )
    assert (paused.exit_code, paused.report.check, paused.report.missing) == (0, "paused", [])
    assert [change.added for change in paused.report.result.rule_changes] == [RULE]
    rest = json.loads(paused.report.next[paused.report.next.index("{") :])
    assert rest["moves"] == "down,left"
    assert agent.check_moves(**rest).report.check == verdict


def test_a_rule_change_on_the_last_key_is_judged(tmp_path):
    report = agent_on(tmp_path, a=MAKE_WIN).check_moves(moves="left", forbid_rule_added=RULE).report
    assert report.check == "fail"


@pytest.mark.parametrize(
    "rule",
    [
        "bbaa is yuo",
        "keke is you",
        "baba is stop",
        "win is flag",
        "baba you is",
        "baba is you and win",
        "baba is you.",
        '["baba is you"',
        "baba is is win",
    ],
)
def test_a_rule_that_cannot_be_is_refused(tmp_path, rule):
    agent = agent_on(tmp_path, a=MAKE_WIN)
    answer = agent.check_moves(moves="up", forbid_rule_present=rule)
    assert (answer.exit_code, len(answer.report.syntax_error), agent.turn()) == (2, 1, 0)


@pytest.mark.parametrize(
    ("row", "rule"),
    [
        ("NOT LONELY ON AND", "not lonely baba on baba and not on not baba is not you"),
        ("W I N .", "baba is win"),
        ("WORD rock . .", "rock is you"),
        ("TEXT rock . .", "baba is rock"),
        (". . . .", "text is push"),
    ],
)
def test_a_rule_that_could_be_is_taken(tmp_path, row, rule):
    agent = agent_on(tmp_path, a=f"BABA IS YOU .\nbaba . . .\n{row}")
    assert agent.check_moves(moves="wait", forbid_rule_added=rule).report.check == "pass"


PAUSES = {"moves": "left,down,left", "expect_moved_delta": ["text_win:-x"], "action_id": "a1"}


def test_a_paused_action_resumes_and_then_repeats_its_result(tmp_path):
    agent = agent_on(tmp_path, a=MAKE_WIN)
    assert agent.check_moves(**PAUSES).report.check == "paused"
    status = agent.action_status(action_id="a1").json()
    assert (status["stop_reason"], status["confirmed_steps"]) == ("rule_change", 1)
    assert (status["resume_safe"], status["next"]) == (True, "verify_live_state_then_resume")
    resumed = agent.check_moves(**PAUSES, resume=True)
    assert "outcome=win" in resumed
    assert "check=pass" in resumed
    assert "phase=cached_result" in agent.check_moves(**PAUSES, resume=True)
    assert agent.turn() == 3


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"resume": False}, "action_already_exists"),
        ({"action_id": "a2"}, "action_not_found"),
        ({"action_id": "../a"}, "invalid_action_id"),
        ({"moves": "left,down"}, "resume_moves_mismatch"),
        ({"expect_rule_kept": ["baba is you"]}, "resume_expectations_mismatch"),
        ({}, "resume_state_mismatch"),
    ],
)
def test_resuming_needs_the_same_action_and_board(tmp_path, changes, reason):
    agent = agent_on(tmp_path, a=MAKE_WIN)
    agent.check_moves(**PAUSES)
    agent.try_moves(moves="wait")
    answer = agent.check_moves(**{**PAUSES, "resume": True, **changes})
    assert (answer.exit_code, f"reason={reason}" in answer, agent.turn()) == (1, True, 2)


def test_an_action_with_an_unconfirmed_key_is_not_resumed(tmp_path):
    agent = agent_on(tmp_path, a=MAKE_WIN)
    agent.check_moves(**PAUSES)
    record = agent.run_folder() / "actions" / "a1.json"
    pending = b'"pending":{"index":2,"move":"down"}'
    record.write_bytes(record.read_bytes().replace(b'"pending":null', pending))
    assert agent.action_status(action_id="a1").json()["next"] == "inspect_uncertain_key"
    assert "reason=action_uncertain" in agent.check_moves(**PAUSES, resume=True)


def test_a_cancelled_action_plays_no_more(tmp_path):
    agent = agent_on(tmp_path, a=MAKE_WIN)
    agent.check_moves(**PAUSES)
    assert agent.cancel_action(action_id="a1").json()["phase"] == "cancel_requested"
    assert "phase=cancelled" in agent.check_moves(**PAUSES, resume=True)
    assert agent.turn() == 1


def test_try_moves_can_be_named_and_resumed_too(tmp_path):
    agent = agent_on(tmp_path, a=MAKE_WIN)
    agent.try_moves(moves="left,down", action_id="t", command_timeout_seconds=1e-9)
    assert agent.try_moves(status="t").json()["confirmed_steps"] == 1
    agent.try_moves(moves="left,down", action_id="t", resume=True)
    assert (agent.cell_of("baba"), agent.turn()) == ((4, 3), 2)


def finished(agent, action_id):
    deadline = time.monotonic() + 30
    while (status := agent.action_status(action_id=action_id).json())["worker_active"]:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return status


def test_a_background_check_reports_through_its_status(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    request = {"moves": "right*3", "expect_completion": True, "background": True}
    submitted = agent.check_moves(**request).json()
    assert (submitted["phase"], submitted["next"]) == ("submitted", "action_status")
    status = finished(agent, submitted["action_id"])
    assert (status["phase"], status["exit_code"], status["next"]) == ("completed", 0, "read_result")
    assert "check=pass" in status["output_tail"]
    reused = agent.check_moves(**request, action_id=submitted["action_id"])
    assert "action_already_exists" in reused


def test_a_refused_background_check_is_not_accepted(tmp_path):
    agent = agent_on(tmp_path, a=MAKE_WIN)
    agent.check_moves(moves="left", expect_completion=True, background=True, action_id="b")
    status = finished(agent, "b")
    assert (status["phase"], status["exit_code"]) == ("not_accepted", 2)
    assert "action_not_found" in agent.action_status(action_id="c")


def test_resuming_in_the_background_keeps_a_finished_result(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    request = {"moves": "right", "expect_moved": ["baba"], "action_id": "b"}
    agent.check_moves(**request)
    stored = finished(agent, "b")
    (event,) = stored["events"]
    assert event.keys() == {"index", "move", "turn", "sequence", "elapsed_seconds"}

    again = request | {"background": True, "resume": True}
    assert "resume_moves_mismatch" in agent.check_moves(**again | {"moves": "left"})
    assert "phase=cached_result" in agent.check_moves(**again)
    assert finished(agent, "b") == stored


def test_a_misspelt_unit_is_named(tmp_path):
    answer = agent_on(tmp_path, a=JAM).check_moves(moves="right", expect_moved=["rokc", "wall"])
    assert "unknown_unit_hint=no unit here is rokc\n" in answer


def test_resuming_needs_the_id(tmp_path):
    agent = agent_on(tmp_path, a=MAKE_WIN)
    check = {"moves": "left,down,left", "expect_moved_delta": ["text_win:-x"]}
    agent.check_moves(**check, action_id="one")
    for background in (False, True):
        refused = agent.check_moves(**check, resume=True, background=background)
        assert "resume needs the action_id" in refused
    assert "next=record_pass" in agent.check_moves(**check, action_id="one", resume=True)


def test_an_action_that_the_original_left_half_done_is_reported(tmp_path):
    agent = agent_on(tmp_path, a=WALK)
    agent.try_moves(moves="right", action_id="ours")
    (agent.run_folder() / "actions" / "old.json").write_text(
        '{"action_id": "old", "moves": ["up", "up"], "phase": "waiting_state", "created_at": 1.5,'
        ' "confirmed_steps": 1, "pending": {"index": 2, "move": "up", "before_fingerprint": "x"}}',
        encoding="utf-8",
    )
    status = agent.action_status(action_id="old").json()
    assert (status["phase"], status["next"]) == ("interrupted", "inspect_uncertain_key")


@pytest.mark.parametrize("word", ["you", "you2", "3d"])
def test_losing_any_kind_of_player_rule_fails(tmp_path, word):
    level = f". . . .\nKEKE IS {word.upper()} .\nbaba . . .\nBABA IS YOU ."
    answer = agent_on(tmp_path, a=level).check_moves(moves="up", expect_moved=["baba"])
    assert f"missing=you_rule_lost:keke is {word}\n" in answer
