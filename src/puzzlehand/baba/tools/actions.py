"""Background checks, and the tools that watch and cancel them."""

import os
import threading
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec

from puzzlehand.baba.checks.action import (
    already_exists,
    current_store,
    require_id,
    require_resumable,
)
from puzzlehand.baba.checks.action_files import RUNNING, ActionFiles, ActionRecord
from puzzlehand.baba.tools.position import BabaCall
from puzzlehand.core.actions import Action, compact
from puzzlehand.core.errors import Error, MoveError
from puzzlehand.core.report import Report
from puzzlehand.core.settings import Assist
from puzzlehand.tools.definition import Live, arg, tool
from puzzlehand.tools.dispatch import call_tool

_TAIL = 16_000


class BareJson(Report):
    """The original answers these in JSON alone."""

    value: dict[str, Any]

    def text(self) -> str:
        return msgspec.json.encode(self.value).decode()

    def json_value(self) -> object:
        return self.value


def submit_check(
    call: BabaCall, actions: Sequence[Action], expected: list[str], action_id: str, resume: bool
) -> BareJson:
    """Run the same check on a thread of this process, and answer at once."""
    require_id(action_id, resume)
    store = current_store(call) if call.settings.run_id else call.session.run.store
    files = ActionFiles(store, action_id)
    if not resume and files.read():
        raise already_exists(files.action_id)
    new = ActionRecord(action_id=files.action_id, moves=compact(actions), phase="submitted")
    record = files.require() if resume else new
    if _is_active(record):
        raise MoveError(
            "execution_busy", f"Action {action_id} is still running. Ask action_status."
        )
    if resume:  # a refusal from the thread would replace the action's stored result
        require_resumable(record, actions, expected)
    record.wrapper_pid, record.exit_code = os.getpid(), record.exit_code if resume else None
    files.write(record)

    arguments = {**call.given, "action_id": files.action_id, "background": False}
    if not call.workspace.locked:
        arguments["run_id"] = store.folder.name
    worker = threading.Thread(target=_work, args=(call, arguments, files))
    worker.start()
    if not store.is_shared:
        worker.join()  # so that an episode holds still between its calls
    call.notices.clear()  # they would spoil the bare JSON
    return BareJson(
        {
            "action_id": files.action_id,
            "run_id": store.folder.name,
            "phase": "submitted",
            "next": "action_status",
            "approval_wait": "external_not_measured",
        }
    )


def _work(call: BabaCall, arguments: dict[str, Any], files: ActionFiles) -> None:
    output, exit_code = "The action ended unexpectedly.", 1
    try:
        reply = call_tool(call.workspace, "check_moves", arguments)
        output, exit_code = reply.render(), reply.exit_code
    except Error as error:
        output, exit_code = f"error: {error}", error.exit_code
    finally:
        record = files.require()
        if record.phase == "submitted":
            record.phase = "not_accepted"
        record.wrapper_pid, record.output, record.exit_code = None, output, exit_code
        files.write(record)


class ActionArguments(msgspec.Struct):
    action_id: Annotated[str, arg("As check_moves gave it.", positional=True)]


@tool(assist=Assist.GUIDED, read_only=True, live=Live.NONE)
def action_status(call: BabaCall, args: ActionArguments) -> BareJson:
    """Show how far a background check has got, and its result."""
    files = ActionFiles(current_store(call), args.action_id)
    record = files.require()
    active = _is_active(record)
    if record.phase in RUNNING and not active:
        record.phase = "interrupted"
    finished = record.phase in ("completed", "cancelled", "not_accepted") or files.is_cancelled()
    if active:
        advice = "wait_or_query"
    elif record.pending:
        advice = "inspect_uncertain_key"
    else:
        advice = "read_result" if finished else "verify_live_state_then_resume"
    private = ("request", "start", "fingerprint", "undos", "wrapper_pid", "output")
    fields = {key: it for key, it in msgspec.to_builtins(record).items() if key not in private}
    return BareJson(
        fields
        | {
            "events": record.events[-20:],
            "exit_code": None if active else record.exit_code,
            "worker_active": active,
            "wrapper_active": active and record.wrapper_pid is not None,
            "resume_safe": advice == "verify_live_state_then_resume",
            "next": advice,
            "output_tail": record.output[-_TAIL:],
        }
    )


@tool(assist=Assist.GUIDED, live=Live.NONE)
def cancel_action(call: BabaCall, args: ActionArguments) -> BareJson:
    """Stop an action before its next key, for good."""
    files = ActionFiles(current_store(call), args.action_id)
    files.require()
    files.request_cancel()
    return BareJson(
        {
            "action_id": files.action_id,
            "phase": "cancel_requested",
            "next": "action_status",
            "note": "Keys already played stay played.",
        }
    )


def _is_active(record: ActionRecord) -> bool:
    import psutil

    pid = record.wrapper_pid or (record.worker_pid if record.phase in RUNNING else None)
    return pid is not None and psutil.pid_exists(pid)
