"""What the terminal shows while a person plays in 0 A.D.'s window. It gives nothing of the bot away."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from botalk.cli.display.streams import note
from botalk.worlds.rts.game import Game


@contextmanager
def hosting(game: Game, player: int) -> Iterator[Callable[[], None]]:
    """Stands around the turns, in place of a progress bar. They end with no error if the person leaves."""
    from botalk.worlds.zeroad.game import ZeroAD
    from botalk.worlds.zeroad.window import Left

    assert isinstance(game, ZeroAD) and game.window is not None
    note(f"You are player {player}. Close the game's window to end the match.")
    try:
        with game.window.noticing_leaving():
            yield lambda: None
        if not game.over:
            return
        # The figures are taken now, since the game plays on behind its verdict.
        game.statistics()
    except Left:
        if not game.window.is_open:
            return
    note("The match is over. Close the game's window, or press Ctrl-C here, to see the result.")
    with suppress(KeyboardInterrupt):
        game.window.wait_until_closed()
    # So that the result has the figures of the match's end, and asks for no later ones.
    game.client.usable = False
