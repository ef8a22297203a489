"""What a process runs. Each answer is None if the process has ended or may not be looked at."""

import sys
from pathlib import Path

if sys.platform == "win32":
    # psutil asks by an undocumented call that Wine lacks, so its answers could not be tested.
    import ctypes
    from ctypes import wintypes

    _QUERY_LIMITED_INFORMATION = 0x1000
    _LONGEST_PATH = 32768
    _kernel32 = ctypes.WinDLL("kernel32")
    _kernel32.OpenProcess.restype = wintypes.HANDLE

    def executable_of(pid: int) -> Path | None:
        handle = wintypes.HANDLE(_kernel32.OpenProcess(_QUERY_LIMITED_INFORMATION, False, pid))
        if not handle:
            return None
        path, size = ctypes.create_unicode_buffer(_LONGEST_PATH), wintypes.DWORD(_LONGEST_PATH)
        found = _kernel32.QueryFullProcessImageNameW(handle, 0, path, ctypes.byref(size))
        _kernel32.CloseHandle(handle)
        return Path(path.value) if found else None

    def process_name(pid: int) -> str | None:
        return executable.name if (executable := executable_of(pid)) else None

else:
    import psutil

    def executable_of(pid: int) -> Path | None:
        try:
            return Path(psutil.Process(pid).exe())
        except (psutil.Error, OSError):
            return None

    def process_name(pid: int) -> str | None:
        try:
            process = psutil.Process(pid)
            return None if process.status() == psutil.STATUS_ZOMBIE else process.name()
        except (psutil.Error, OSError):
            return None
