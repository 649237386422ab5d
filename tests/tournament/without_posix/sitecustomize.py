"""Hides from Botalk's own modules what Python lacks on Windows, and tells them that they run there.

Python and the libraries still see the real system, so this tries our branches for Windows, and not theirs.
"""

import builtins
import sys

MODULES = {"fcntl", "grp", "posix", "pty", "pwd", "resource", "syslog", "termios", "tty"}
NAMES = {
    "os": {"chown", "fchdir", "fork", "geteuid", "getuid", "killpg", "nice", "sched_getaffinity", "setsid"},
    "signal": {"SIGALRM", "SIGHUP", "SIGKILL", "SIGPIPE", "alarm", "pthread_kill", "pthread_sigmask"},
    "sys": set(),
}
real_import = builtins.__import__


class AsOnWindows:
    def __init__(self, module):
        vars(self)["module"] = module

    def __getattr__(self, name):
        if name in NAMES[self.module.__name__]:
            raise AttributeError(f"Windows has no {self.module.__name__}.{name}")
        return "win32" if (self.module, name) == (sys, "platform") else getattr(self.module, name)

    def __setattr__(self, name, value):
        setattr(self.module, name, value)


def guarded_import(name, globals=None, locals=None, fromlist=(), level=0):
    ours = (globals or {}).get("__name__", "").startswith("botalk.")
    if ours and name in MODULES:
        raise ModuleNotFoundError(f"Windows has no module {name}")
    module = real_import(name, globals, locals, fromlist, level)
    return AsOnWindows(module) if ours and name in NAMES else module


builtins.__import__ = guarded_import
