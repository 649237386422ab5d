"""Loading a module for a host program, from source or from compiled Python."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from botalk.runtime import Module, load_compiled
from botalk.runtime.linking import link

if TYPE_CHECKING:
    from botalk.compiler.program import Program


def load(path: str | os.PathLike[str]) -> Module:
    """Loads a `.bt` file, compiling it in memory, or a `.py` file that `botalk compile` wrote."""
    file = Path(path)
    if file.suffix == ".py":
        return load_compiled(file)
    from botalk.compiler.program import compile_program

    return load_program(compile_program([file]))[0]


def load_program(program: "Program") -> list[Module]:
    """The modules of the paths that were compiled, in order."""
    modules = link({name: (unit.python, str(unit.path)) for name, unit in program.units.items()})
    return [modules[root] for root in program.roots]
