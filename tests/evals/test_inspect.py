"""The Inspect tasks, offline: mockllm plays scripted tool calls."""

import importlib
import subprocess
import sys

import pytest

from puzzlehand.cli.main import run
from puzzlehand.core.errors import MissingExtra, Refusal
from puzzlehand.results.standings import Standings
from puzzlehand.runs.events import Usage
from puzzlehand.runs.transcript import read_transcript
from tests.playing import JAM, WALK, write_pack
from tests.plugins.conftest import hop  # noqa: F401 (a fixture)
from tests.snowman.solutions import STARTER


class Evaluator:
    def __init__(self, logs):
        self.logs = logs
        self.offered = {}

    def __call__(self, game, script, epochs=1, options=(), status="success", **task_args):
        """Each sample's model makes the calls of `script`, then gives up."""
        from inspect_ai import eval as evaluate
        from inspect_ai.model import ModelOutput, ModelUsage, get_model

        def reply(messages, tools, tool_choice, config):
            self.offered = {tool.name: tool for tool in tools}
            turn = sum(message.role == "assistant" for message in messages)
            if turn < len(script) and callable(script[turn]):
                output = script[turn]()
            elif turn < len(script):
                output = ModelOutput.for_tool_call("mockllm", *script[turn])
            else:
                output = ModelOutput.from_content("mockllm", "I solved it!")
            # With no usage, Inspect downloads a vocabulary to count tokens.
            output.usage = ModelUsage(
                input_tokens=90, input_tokens_cache_read=10, output_tokens=5, total_tokens=105
            )
            return output

        (log,) = evaluate(
            f"puzzlehand/{game}",
            task_args=task_args,
            model=get_model("mockllm/model", custom_outputs=reply),
            epochs=epochs,
            log_dir=str(self.logs),
            display="none",
            **dict(options),
        )
        assert log.status == status, log.error
        return log


def cards_in(home):
    standings = Standings(home)
    return list(map(standings.card, standings.names()))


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

    (card,) = cards_in(home)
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


WIN = ("try_moves", {"moves": "right*3"})


def test_usage_and_reasoning_are_kept_with_the_trial(evaluate, tmp_path, home):
    from inspect_ai.model import ContentReasoning, ModelOutput

    def think_and_win():
        output = ModelOutput.for_tool_call("mockllm", *WIN)
        output.message.content = [ContentReasoning(reasoning="Go right.")]
        return output

    pack = write_pack(tmp_path / "pack", a=WALK)
    evaluate("baba", [("read_state", {}), think_and_win], pack=pack)
    (card,) = cards_in(home)
    assert card.usage == Usage(200, 10, 20)
    entries, _ = read_transcript(home / "runs" / card.trials[0].run_id)
    assert [(it.kind, it.tool or it.text) for it in entries[-3:]] == [
        ("reasoning", "Go right."),
        ("call", "try_moves"),
        ("result", "try_moves"),
    ]


def test_a_providers_error_has_no_score_in_the_log_or_the_bench(evaluate, tmp_path, home):
    faults = [RuntimeError("401 for sk-abcdefghijklmnopqrst")]

    def refuse_once():
        from inspect_ai.model import ModelOutput

        if faults:
            raise faults.pop()
        return ModelOutput.for_tool_call("mockllm", *WIN)

    pack = write_pack(tmp_path / "pack", a=WALK, b=WALK)
    options = {"fail_on_error": False, "max_samples": 1}
    log = evaluate("baba", [refuse_once], options=options, pack=pack)
    (card,) = cards_in(home)
    assert [trial.status for trial in card.trials] == ["provider_error", "solved"]
    assert figures(log)["solved"][0] == card.share_solved == 1
    assert card.trials[0].detail == "RuntimeError: 401 for REDACTED"


def test_a_retried_evaluation_goes_on_with_its_bench(evaluate, tmp_path, home, monkeypatch):
    from inspect_ai import eval as evaluate_once
    from inspect_ai import eval_retry
    from inspect_ai.model import ModelOutput, ModelUsage
    from inspect_ai.model._providers.mockllm import MockLLM

    replies = [WIN, None, WIN]

    async def generate(*_, **__):
        if (reply := replies.pop(0)) is None:
            raise RuntimeError("down")
        return ModelOutput.for_tool_call("mockllm", *reply).model_copy(
            update={"usage": ModelUsage()}
        )

    monkeypatch.setattr(MockLLM, "generate", generate)
    pack = write_pack(tmp_path / "pack", a=WALK, b=WALK)
    (failed,) = evaluate_once(
        "puzzlehand/baba", "mockllm/model", task_args={"pack": pack}, max_samples=1, display="none"
    )
    (log,) = eval_retry(failed, display="none")
    (card,) = cards_in(home)
    assert (failed.status, figures(log)["solved"][0], card.solved) == ("error", 1, 2)


def test_running_out_of_tokens_is_a_zero_by_its_name(evaluate, home):
    from inspect_ai.model import ModelOutput

    def overflow():
        return ModelOutput.from_content("mockllm", "", stop_reason="model_length")

    evaluate("baba", [overflow], levels="01")
    evaluate("baba", [("read_state", {})] * 9, options={"token_limit": 150}, levels="01")
    found = [(card.statuses, card.share_solved, card.usage.tokens) for card in cards_in(home)]
    assert found == [({"out_of_tokens": 1}, 0, 105), ({"out_of_tokens": 1}, 0, 210)]


def test_a_log_is_scored_again_by_a_new_process(evaluate, tmp_path):
    from inspect_ai.log import read_eval_log

    log = evaluate("baba", [WIN], pack=write_pack(tmp_path / "pack", a=(WALK, 3), b=(JAM, 7)))
    again = str(tmp_path / "again.eval")
    score = ["score", log.location, "--action", "overwrite", "--output-file", again]
    subprocess.run([sys.executable, "-m", "inspect_ai", *score], check=True)
    assert figures(read_eval_log(again)) == figures(log)


def test_a_levels_id_is_not_read_as_an_octal_number(evaluate, tmp_path, home, monkeypatch):
    from click.testing import CliRunner
    from inspect_ai._cli.eval import eval_command

    pack = write_pack(tmp_path / "pack", **{"008": WALK, "010": JAM})
    words = ["puzzlehand/baba", "--model", "mockllm/model", "--display", "none"]
    words += ["--message-limit", "1", "-T", f"pack={pack}", "-T", "levels=010"]
    assert CliRunner().invoke(eval_command, words).exit_code == 0
    assert [level.level for card in cards_in(home) for level in card.levels] == ["010"]
    with pytest.raises(Refusal, match="'010'"):
        evaluate("baba", [], pack=pack, levels=8)


@pytest.mark.usefixtures("hop")
def test_any_installed_game_has_a_task(evaluate, home):
    importlib.reload(importlib.import_module("puzzlehand.evals.tasks"))
    evaluate("hop", [("try_moves", {"moves": "right,jump,right"})], levels="01")
    assert [card.share_solved for card in cards_in(home)] == [1]
