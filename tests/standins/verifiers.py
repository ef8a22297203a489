"""As much of verifiers 0.4 as our taskset uses. `scripts/check-verifiers` runs the real one."""

from types import SimpleNamespace

from pydantic import BaseModel


class _Generic:
    __class_getitem__ = classmethod(lambda cls, _: cls)


class Toolset:
    def __class_getitem__(cls, kinds):
        return type("Toolset", (cls,), {"state_kind": kinds[1]})

    def __init__(self, config):
        self.state = self.state_kind()

    def _with_state(self, function):
        async def call(*arguments):
            return function(*arguments)

        return call


class Task(_Generic):
    def __init__(self, data, config):
        self.data, self.config = data, config


class Taskset(_Generic):
    def __init__(self, config):
        self.config = config


class TaskData(BaseModel):
    prompt: str


class Model(BaseModel):
    pass


def modules():
    """For `sys.modules`."""
    models = dict.fromkeys(("State", "TaskConfig", "TasksetConfig", "ToolsetConfig"), Model)
    marks = dict.fromkeys(("stop", "metric", "reward"), lambda method: method)
    classes = {kind.__name__: kind for kind in (Toolset, Task, Taskset, TaskData)}
    v1 = SimpleNamespace(Trace=SimpleNamespace, **models, **marks, **classes)
    return {"verifiers": SimpleNamespace(v1=v1), "verifiers.v1": v1}
