"""Loading a module for a host program, from source or from compiled Python."""

import os
from pathlib import Path

from botalk.runtime import Module, load_compiled
from botalk.runtime.linking import link


def load(path: str | os.PathLike[str]) -> Module:
    """Loads a `.bt` file, compiling it in memory, or a `.py` file that `botalk compile` wrote."""
    file = Path(path)
    if file.suffix == ".py":
        return load_compiled(file)
    from botalk.compiler.program import compile_program

    program = compile_program([file])
    modules = link({name: (unit.python, str(unit.path)) for name, unit in program.units.items()})
    return modules[program.roots[0]]
