"""All that generated code may import: interface 1, these, and every function marked `@builtin`.

Compiled modules that users keep depend on it: add, never change.
"""

# ruff: noqa: F401, F403
from botalk.runtime.builtins.explaining import note_operand, note_value
from botalk.runtime.builtins.registry import BUILTINS
from botalk.runtime.interface1 import *
from botalk.runtime.linking import begin_module  # type: ignore[assignment]
from botalk.runtime.values.operators import join
from botalk.runtime.values.text import text

globals().update(BUILTINS)
