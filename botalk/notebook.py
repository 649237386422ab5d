"""The `%%botalk` cell magic. Only IPython imports this, for `%load_ext botalk`."""

from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell

from botalk.cli.display.diagnostics import render_plain
from botalk.cli.display.streams import errors_of
from botalk.compiler.errors import CompileError, ToolMissing
from botalk.loading import load_among


def register(shell: InteractiveShell) -> None:
    # By its module's name, each cell's latest text that compiled.
    cells: dict[str, str] = {}

    def botalk(line: str, cell: str) -> None:
        """Compiles the cell, and puts its module in the variable named after `Agent:`.

        `%%botalk NAME` names another variable. The cell may use and spawn the modules of other cells.
        """
        variable = line.strip()
        if variable and not variable.isidentifier():
            raise UsageError(f"%%botalk takes the name of a Python variable, or nothing; not {variable!r}")
        # So that lines are numbered as in the cell.
        text = "\n" + cell
        try:
            module = load_among(text, cells)
        except CompileError as error:
            shown = "".join(map(render_plain, errors_of(error)))
            raise UsageError(f"this cell does not compile\n\n{shown.rstrip()}") from None
        except ToolMissing as missing:
            raise UsageError(str(missing)) from None
        cells[module.name] = text
        shell.user_ns[variable or module.name] = module

    shell.register_magic_function(botalk, magic_kind="cell")
