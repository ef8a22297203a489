"""The Inspect tasks, offline: mockllm plays scripted tool calls."""

import importlib
import sys

import pytest
from puzzlehand.runs.standings import read_standings

from puzzlehand.cli.main import run
from puzzlehand.core.errors import MissingExtra, Refusal
from tests.playing import JAM, WALK, write_pack
from tests.snowman.solutions import STARTER


class Evaluator:
    def __init__(self, logs):
        self.logs = logs
        self.offered = {}

    def __call__(self, game, script, epochs=1, **task_args):
        """Each sample's model makes the calls of `script`, then gives up."""
        from inspect_ai import eval as evaluate
        from inspect_ai.model import ModelOutput, ModelUsage, get_model

        def reply(messages, tools, tool_choice, config):
            self.offered = {tool.name: tool for tool in tools}
            turn = sum(message.role == "assistant" for message in messages)
            if turn < len(script):
                output = ModelOutput.for_tool_call("mockllm", *script[turn])
            else:
                output = ModelOutput.from_content("mockllm", "I solved it!")
            output.usage = ModelUsage()  # or Inspect downloads a vocabulary to count tokens
            return output

        (log,) = evaluate(
            f"puzzlehand/{game}",
            task_args=task_args,
            model=get_model("mockllm/model", custom_outputs=reply),
            epochs=epochs,
            log_dir=str(self.logs),
            display="none",
        )
        assert log.status == "success", log.error
        return log


def figures(log):
    return {
        score.name: [round(metric.value, 3) for metric in score.metrics.values()]
        for score in log.results.scores
    }


def tool_answers(sample):
    return [message for message in sample.messages if message.role == "tool"]


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    return Evaluator(tmp_path / "logs")


def test_a_win_and_a_loss_are_scored_from_the_journal(evaluate, tmp_path, home, capsys):
    pack = write_pack(tmp_path / "pack", a=(WALK, 3), b=(JAM, 7), c=WALK)
    script = [("try_moves", {"moves": "banana"}), ("try_moves", {"moves": "left,right*3"})]
    log = evaluate("baba", script, epochs=2, pack=pack, assist="bare")

    answers = {sample.id: sample.scores["journal"].answer for sample in log.samples}
    assert answers == {"a": "solved", "b": "unsolved", "c": "solved"}
    assert "Unknown move 'banana'" in tool_answers(log.samples[0])[0].error.message
    assert not {"solve", "check_moves", "set_current_run_id"} & evaluate.offered.keys()

    (card,) = read_standings(home / "runs", [])
    assert (card.agent, card.repeats, card.solved) == ("inspect mockllm/model (text)", 2, 4)
    low, high = card.mean_efficiency_interval
    assert figures(log)["efficiency"] == [0.375, round(low, 3), round(high, 3)]
    assert figures(log)["solved"][0] == 0.667
    assert log.eval.metadata["pack_hash"] == card.conditions.pack_hash
    assert run(log.samples[0].scores["journal"].explanation.split()[1:]) == 0
    assert (
        "inspect eval puzzlehand/baba --model mockllm/model --epochs 2" in capsys.readouterr().out
    )


def test_the_image_view_shows_pictures_and_no_text_board(evaluate):
    script = [("read_state", {}), ("send_keys", {"moves": STARTER["01"]})]
    (sample,) = evaluate("snowman", script, view="image", levels=1).samples
    assert sample.scores["journal"].value == {"solved": 1, "efficiency": 1}
    shown = [message.content for message in [sample.messages[0], *tool_answers(sample)]]
    assert [[part.type for part in each] for each in shown] == [
        ["text", "image"],
        ["image"],
        ["text", "image"],
    ]
    assert len(shown[2][0].text.splitlines()) == 2
    assert "start_benchmark" not in evaluate.offered


def test_the_step_limit_ends_a_sample(evaluate):
    script = [("try_moves", {"moves": "left*2"})] * 9
    (sample,) = evaluate("baba", script, levels="01", max_steps=3).samples
    assert (sample.scores["journal"].answer, len(tool_answers(sample))) == ("out_of_steps", 2)


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "inspect_ai", None)
    monkeypatch.delitem(sys.modules, "puzzlehand.evals", raising=False)
    with pytest.raises(MissingExtra, match=r"\[inspect\]"):
        importlib.import_module("puzzlehand.evals")


def test_a_model_that_sees_pictures_can_come_back_after_leaving(evaluate):
    script = [
        ("try_moves", {"moves": "esc,down,enter"}),
        ("navigate_next", {}),
        ("try_moves", {"moves": "RRRRRUUL"}),
    ]
    (sample,) = evaluate("baba", script, view="image", levels=1).samples
    left, back, _ = tool_answers(sample)
    assert "Call navigate_next" in left.error.message
    assert [part.type for part in back.content] == ["image"]
    assert sample.scores["journal"].value == {"solved": 1, "efficiency": 1}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("max_steps", 100.0),
        ("max_steps", "1e3"),
        ("max_steps", True),
        ("max_seconds", "10m"),
        ("levels", []),
    ],
)
def test_a_bad_parameter_is_refused_before_a_bench_is_written(evaluate, home, name, value):
    with pytest.raises(Refusal, match=f"{name} is"):
        evaluate("baba", [], **{name: value})
    assert not (home / "runs").exists()
