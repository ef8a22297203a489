"""A recording fake of the macOS libraries and of osascript."""

import ctypes
import re
import subprocess
from ctypes import c_bool, c_uint16, c_uint32, c_void_p
from types import SimpleNamespace

SERVICES = "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"
FOUNDATION = "/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation"
# Result and argument types, as in Apple's headers.
PROTOTYPES = {
    SERVICES: {
        "AXIsProcessTrusted": (c_bool,),
        "CGEventCreateKeyboardEvent": (c_void_p, c_void_p, c_uint16, c_bool),
        "CGEventPost": (None, c_uint32, c_void_p),
    },
    FOUNDATION: {"CFRelease": (None, c_void_p)},
}


class Function:
    """Like a ctypes function, it starts with no argument types and an int result."""

    argtypes = None
    restype = ctypes.c_int

    def __init__(self, prototype, body):
        self._prototype = prototype
        self._body = body

    def __call__(self, *arguments):
        assert self.argtypes is not None, "argument types are not declared"
        assert (self.restype, *self.argtypes) == self._prototype
        values = [kind(value).value for kind, value in zip(self.argtypes, arguments, strict=True)]
        assert values == list(arguments), "an argument does not fit its type"
        return self._body(*values)


class Mac:
    def __init__(self, monkeypatch):
        self.trusted = True
        self.script_error = ""
        self.processes = ["Terminal"]
        self.front = "Terminal"
        self.posted = []  # (key code, is down)
        self.typed = []  # (key code, process), through System Events
        self.scripts = []
        self.unreleased = {}
        for module in ("keys", "steam"):
            monkeypatch.setattr(f"puzzlehand.desktop.{module}.current_system", lambda: "macos")
        monkeypatch.setattr(ctypes, "CDLL", self._library)
        monkeypatch.setattr(subprocess, "run", self._osascript)

    def _library(self, path):
        bodies = {
            "AXIsProcessTrusted": lambda: self.trusted,
            "CGEventCreateKeyboardEvent": self._create,
            "CGEventPost": self._post,
            "CFRelease": self.unreleased.pop,
        }
        return SimpleNamespace(
            **{name: Function(types, bodies[name]) for name, types in PROTOTYPES[path].items()}
        )

    def _create(self, source, code, down):
        assert source is None
        address = 0x6000_0000_0000 + len(self.posted)
        self.unreleased[address] = code, down
        return address

    def _post(self, tap, event):
        assert tap == 0
        self.posted.append(self.unreleased[event])

    def _osascript(self, command, **_):
        program, flag, script, separator, *names = command
        assert (program, flag, separator) == ("osascript", "-e", "--")
        self.scripts.append(script)
        output, error = "", self.script_error
        if "process (item 1 of argv)" in script and names[0] not in self.processes:
            error = "System Events got an error: no such process. (-1728)"
        elif key := re.search(r"key code (\d+)", script):
            self.typed.append((int(key[1]), names[0] if names else None))
        elif "set frontmost" in script or "to activate" in script:
            self.front = names[0]
        else:
            assert "whose frontmost is true" in script
            output = f"{self.front}\n"
        return subprocess.CompletedProcess(command, int(bool(error)), output, error)
