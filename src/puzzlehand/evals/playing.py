"""The solver: gives a model one trial of a bench."""

from collections.abc import Iterator
from contextlib import suppress

from inspect_ai import __version__
from inspect_ai.event import ModelEvent
from inspect_ai.log import transcript
from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageTool,
    ContentReasoning,
    ContentText,
    ModelUsage,
    execute_tools,
)
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import LimitExceededError, sample_limits

from puzzlehand.bench.redaction import Redactor
from puzzlehand.bench.trial import TrialRun
from puzzlehand.core.report import lines
from puzzlehand.evals.benches import Benches
from puzzlehand.evals.tools import image_tools, picture, text_tools
from puzzlehand.runs.events import Closed, Failed, Opened, Spent, Usage
from puzzlehand.runs.journal import JournalUnwritable
from puzzlehand.runs.transcript import Entry, append_transcript
from puzzlehand.tools.dispatch import call_tool
from puzzlehand.tools.status import meanings_text

_IMAGE_NOTE = (
    "Your attempt is already started. Below is the board; read_state shows it again. "
    "Its rulers give x and y."
)
_WAIT_WORTH_REFUNDING = 0.5  # seconds
_LONGEST_ERROR = 500


@solver
def play_level(benches: Benches, view: str) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        trial = benches.trial(state)
        with trial.session() as session:
            if session.state.clock.closed:  # by an evaluation that was killed before it logged so
                return state
            session.record(Opened())
        if view == "image":
            _show_picture(state, trial)
        else:
            state.user_prompt.content = trial.prompt()
        tools = image_tools(trial) if view == "image" else text_tools(trial)
        state.tools = [tool.as_tool() for tool in tools]
        try:
            trial.record(await _play(trial, state, generate))
        except LimitExceededError:
            raise  # the scorer names the limit
        except JournalUnwritable:
            with suppress(JournalUnwritable):
                trial.record(Failed("interrupted", "its journal could not be written"))
            raise
        except Exception as error:
            detail = " ".join(Redactor().text(f"{type(error).__name__}: {error}").split())
            _keep(trial, [Entry("error", detail)])
            trial.record(Failed("provider_error", detail[:_LONGEST_ERROR]))
            raise
        finally:
            _record_usage(trial)
        return state

    return solve


async def _play(trial: TrialRun, state: TaskState, generate: Generate) -> Closed:
    _keep(trial, [Entry("prompt", state.user_prompt.text)])
    while not (state.completed or trial.is_decided()):
        waited = _seconds_waited()
        await generate(state, tool_calls="none")
        if _seconds_waited() - waited > _WAIT_WORTH_REFUNDING:
            trial.record(Opened())  # Inspect's working limit still counts the model's own time
        if not state.output.choices:
            break
        reply = state.output.message
        _keep(trial, list(_entries(reply)))
        if not reply.tool_calls:
            if state.output.stop_reason in ("model_length", "max_tokens"):
                return Closed("out_of_tokens", f"the reply ended with {state.output.stop_reason}")
            break
        results = (await execute_tools(state.messages, state.tools)).messages
        _keep(trial, [entry for result in results for entry in _entries(result)])
        state.messages.extend(results)
    return trial.ending()


def _seconds_waited() -> float:
    """On rate limits, retries and other samples."""
    limits = sample_limits()
    return limits.time.usage - limits.working.usage


def _show_picture(state: TaskState, trial: TrialRun) -> None:
    call_tool(trial.workspace, "start_benchmark", {})
    with trial.session() as session:
        meanings = meanings_text(trial.spec.guide.meanings(session.observe_board().board))
    text = lines([trial.prompt(), meanings, _IMAGE_NOTE])
    state.user_prompt.content = [ContentText(text=text), picture(trial)]


def _entries(message: ChatMessage) -> Iterator[Entry]:
    if isinstance(message, ChatMessageTool):
        text = message.error.message if message.error else message.text
        yield Entry("result", text, message.function or "", failed=bool(message.error))
    elif isinstance(message, ChatMessageAssistant):
        for part in message.content:
            if isinstance(part, ContentReasoning):
                readable = part.summary if part.redacted else part.reasoning or part.summary
                yield from [Entry("reasoning", readable)] if readable else []
        if message.text:
            yield Entry("message", message.text)
        for call in message.tool_calls or []:
            yield Entry("call", tool=call.function, arguments=call.arguments)


def _keep(trial: TrialRun, entries: list[Entry]) -> None:
    with suppress(OSError, UnicodeError):
        append_transcript(trial.folder, entries)


def _record_usage(trial: TrialRun) -> None:
    """From Inspect's events, which also hold the reply that went over a limit."""
    outputs = [event.output for event in transcript().events if isinstance(event, ModelEvent)]
    if answers := [(output.model, output.usage) for output in outputs if output.usage]:
        usage = sum((_usage(counts) for _, counts in answers), Usage())
        with suppress(JournalUnwritable):
            trial.record(Spent(usage, answers[-1][0], __version__))


def _usage(counts: ModelUsage) -> Usage:
    cached, written = counts.input_tokens_cache_read, counts.input_tokens_cache_write
    given = counts.input_tokens + (cached or 0) + (written or 0)
    # Some providers count reasoning in the total alone.
    said = max(counts.output_tokens, counts.total_tokens - given)
    return Usage(given, said, cached, counts.reasoning_tokens, counts.total_cost)
