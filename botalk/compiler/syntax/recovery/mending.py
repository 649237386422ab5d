"""Mending the tokens of a file until they parse, with one error for each mistake."""

from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.limits import MAX_ERRORS
from botalk.compiler.syntax.driver import accepted
from botalk.compiler.syntax.lexer import Token, TooManyErrors
from botalk.compiler.syntax.recovery.braces import relocated
from botalk.compiler.syntax.recovery.edits import closing_braces, small_edit
from botalk.compiler.syntax.recovery.reading import Edit, Reading
from botalk.compiler.syntax.recovery.skipping import skip
from botalk.compiler.syntax.recovery.wording import expectations, explain
from botalk.compiler.syntax.tables import END

# Echoes of a mistake are mended without a word, and those too must come to an end.
_MAX_EDITS = 20 * MAX_ERRORS
# Looking back for a brace reads tokens again. All in all it may read the file this often.
_MAX_REREADINGS = 4


class Recovery:
    def __init__(self, reading: Reading, errors: list[Diagnostic], guesses: list[int]) -> None:
        """Adds to the errors and guesses, which start as the lexer's."""
        self.reading = reading
        self.errors = errors
        self.guesses = guesses
        # What would have fitted at the first error.
        self.expected: tuple[str, ...] = ()
        self._guessed_lines = {reading.source.position(offset)[0] for offset in guesses}
        self._misspelt = {error.start for error in errors}
        self._reported_at: Token | None = None
        self._rereading_left = _MAX_REREADINGS * len(reading.tokens) + 10_000

    def run(self) -> None:
        """Raises TooManyErrors."""
        for _ in range(_MAX_EDITS):
            if self.reading.advance():
                return
            self._mend()
            if len(self.errors) > MAX_ERRORS:
                break
        raise TooManyErrors

    def _mend(self) -> None:
        reading = self.reading
        token = reading.tokens[reading.index]
        self.expected = self.expected or expectations(accepted(reading.stacks[-1]))
        edit = self._at_end() if token.kind == END else small_edit(reading)
        earlier = edit and self._earlier_brace(edit)
        if earlier or not self._is_echo(token):
            self.errors.append(explain(reading, earlier or edit))
        if earlier:
            reading.apply(earlier)
            return
        self._reported_at = token
        if edit:
            self._note_guess(edit)
        else:
            edit = skip(reading)
            if reading.kind(edit.index + edit.drop) == END:
                self._reported_at = reading.tokens[-1]
        reading.apply(edit)

    def _is_echo(self, token: Token) -> bool:
        reading = self.reading
        if token is self._reported_at or token.start in self._misspelt or token.line in self._guessed_lines:
            return True
        return (
            reading.index > 0
            and reading.tokens[reading.index - 1].line in self._guessed_lines
            and (token.kind == END or reading.unfinished()[1] < reading.index)
        )

    def _at_end(self) -> Edit | None:
        reading = self.reading
        if reading.fits(reading.index, "}"):
            return closing_braces(reading, reading.index) or Edit(reading.index, 0, ("}",))
        return None

    def _earlier_brace(self, edit: Edit) -> Edit | None:
        reading = self.reading
        adds = not edit.drop and edit.insert[0] == "}"
        drops = not edit.insert and reading.kind(edit.index) == "}"
        if not (adds or drops) or self._rereading_left < 0:
            return None
        self._rereading_left -= edit.index - (reading.open_bracket(edit.index, "{") or 0)
        return relocated(reading, edit)

    def _note_guess(self, edit: Edit) -> None:
        """A respelt keyword or an added `;` or brace leaves no doubt what the statement was to mean."""
        tokens = self.reading.tokens
        first = edit.insert[0] if edit.insert else ""
        if isinstance(first, Token) or first.isalpha() or first in (";", "{", "}", "+", "*"):
            return
        if edit.drop or first == "!":
            self.guesses.append(tokens[edit.index].start)
            if not edit.insert and tokens[edit.index].kind == "NAME":
                self.guesses.append(tokens[edit.index + 1].start)
        else:
            self.guesses.append(tokens[edit.index - 1].end - 1)
