"""What `botalk lsp` costs while you type: its CPU time and memory, read from Linux's /proc."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from compile_time import source
from lsprotocol import types
from pygls.lsp.client import LanguageClient

from botalk.stdlib import STANDARD_BOT

LINES = 1_000
ROUNDS = 3
EDITS_A_ROUND = 10
BURST = 50
MEMORY_LINES = 50
MEMORY_EDITS = 2_000
CURSOR = "‸"
# What is typed into the middle of the file. It differs each time, so that no cache knows the text.
WHOLE = "+Var: Typed{} = 1;‸"
HALF_TYPED = {
    "a command": "+Var: Typed{} = 1; !Wa‸",
    "a variable": "+Var: Typed{} = 1 + To‸",
    "a belief": "+Var: Typed{} = Belief:‸",
    "an entry": "+Var: Typed{} = Belief:{belief}|‸",
    "a string": "+Var: Typed{} = !Template['‸",
}


class File(NamedTuple):
    title: str
    path: Path
    text: str
    # A belief of its program, with a key.
    belief: str


def generated(folder, lines):
    return File(f"{lines:,} lines", Path(folder, f"large{lines}.bt"), source(lines), "Count1|Me")


def of_abot():
    """Only the editor's buffer changes, and never the file."""
    path = STANDARD_BOT / "economy" / "hiring.bt"
    return File(f"ABot's {path.name}", path, path.read_text(encoding="utf-8"), "Tuning|Market")


class Session:
    def __init__(self):
        self.client = LanguageClient("benchmark", "1")
        self.opened = self.file = None
        self.version = 0
        self.cursor = None
        self.checked = asyncio.Queue()

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            if params.uri == self.file.uri:
                self.checked.put_nowait(params.version)

    async def start(self):
        await self.client.start_io(sys.executable, "-m", "botalk", "lsp")
        self.process = Path("/proc", str(self.client._server.pid))
        versions = types.PublishDiagnosticsClientCapabilities(version_support=True)
        abilities = types.TextDocumentClientCapabilities(publish_diagnostics=versions)
        await self.client.initialize_async(
            types.InitializeParams(types.ClientCapabilities(text_document=abilities))
        )

    async def open(self, file):
        if self.file:
            self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.file))
        self.opened, self.file = file, types.TextDocumentIdentifier(file.path.as_uri())
        item = types.TextDocumentItem(self.file.uri, "botalk", self.version, file.text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await self.checks()

    def cpu_ms(self):
        user, system = (self.process / "stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) * 1000 / os.sysconf("SC_CLK_TCK")

    def megabytes(self):
        return int((self.process / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20

    def edit(self, typed):
        self.version += 1
        rows = self.opened.text.split("\n")
        declarations = (row for row in range(len(rows) // 2, len(rows)) if "+Var:" in rows[row])
        middle = next(declarations)
        rows.insert(middle, typed.format(self.version, belief=self.opened.belief))
        self.cursor = types.Position(middle, rows[middle].index(CURSOR))
        whole = types.TextDocumentContentChangeWholeDocument("\n".join(rows).replace(CURSOR, ""))
        file = types.VersionedTextDocumentIdentifier(self.version, self.file.uri)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(file, [whole]))

    async def checks(self):
        """Waits for the diagnostics of the last edit, and counts the checks until then."""
        count = 1
        while await self.checked.get() != self.version:
            count += 1
        return count

    async def complete(self):
        answer = await self.client.text_document_completion_async(
            types.CompletionParams(self.file, self.cursor)
        )
        assert getattr(answer, "items", answer), "nothing was offered"


async def cost(session, typed, answer):
    """The mean over a round, since the kernel counts in hundredths of a second."""
    spent = 0
    for _ in range(EDITS_A_ROUND):
        start = session.cpu_ms()
        session.edit(typed)
        await answer()
        spent += session.cpu_ms() - start
        if answer != session.checks:
            await session.checks()
    return spent / EDITS_A_ROUND


async def times(session, file):
    await session.open(file)
    cases = {
        "diagnostics": (WHOLE, session.checks),
        "diagnostics with a syntax error": (HALF_TYPED["a command"], session.checks),
        **{f"completion of {what}": (typed, session.complete) for what, typed in HALF_TYPED.items()},
    }
    rounds = [[await cost(session, *case) for case in cases.values()] for _ in range(ROUNDS)]
    best = dict(zip(cases, map(min, zip(*rounds, strict=True)), strict=True))
    for name, spent in best.items():
        print(f"{name}, after an edit of {file.title}: {spent:.0f} ms")
    start = session.cpu_ms()
    for _ in range(BURST):
        session.edit(WHOLE)
        await asyncio.sleep(0.02)
    count = await session.checks()
    ratio = (session.cpu_ms() - start) / best["diagnostics"]
    print(f"{BURST} edits, 20 ms apart: {count} check, {ratio:.1f} times the CPU of one edit")


async def memory(session, file):
    await session.open(file)
    for done in range(1, MEMORY_EDITS + 1):
        session.edit(WHOLE)
        await session.complete()
        await session.client.text_document_hover_async(types.HoverParams(session.file, session.cursor))
        # Asking for quick fixes makes the server check at once.
        place = types.Range(session.cursor, session.cursor)
        await session.client.text_document_code_action_async(
            types.CodeActionParams(session.file, place, types.CodeActionContext([]))
        )
        await session.checks()
        if done in (100, MEMORY_EDITS // 2, MEMORY_EDITS):
            print(
                f"memory after {done:,} checked edits of {MEMORY_LINES} lines: {session.megabytes():.1f} MB"
            )


async def main():
    with tempfile.TemporaryDirectory() as folder:
        session = Session()
        await session.start()
        await times(session, generated(folder, LINES))
        await times(session, of_abot())
        await memory(session, generated(folder, MEMORY_LINES))
        await session.client.shutdown_async(None)
        session.client.exit(None)
        await session.client.stop()


if __name__ == "__main__":
    asyncio.run(main())
