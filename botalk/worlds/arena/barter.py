"""Barter. All players share one set of prices, which each deal moves and time brings back."""

from botalk.worlds.arena.state import State
from botalk.worlds.rts import reasons
from botalk.worlds.rts.model import Order

RECOVERY_INTERVAL = 25
_RECOVERY = 0.5
# For each unit that is bought, as in Release 28. By what is sold, a round of deals could make goods.
_SHIFT = 0.02
# So that no price falls to nothing.
_LARGEST_SHIFT = 89


def barter(state: State, order: Order) -> None:
    player = state.players[order.player]
    if player.resources[order.type] < order.count:
        state.board.refuse(order, reasons.RESOURCES)
        return
    prices = player.prices
    assert prices is not None
    gain = int(order.count * prices.sell[order.type] / prices.buy[order.buy] + 0.5)
    state.spend(order.player, {order.type: order.count, order.buy: -gain})
    for name, direction in ((order.type, -1), (order.buy, 1)):
        shift = state.price_shifts.get(name, 0) + direction * _SHIFT * gain
        state.price_shifts[name] = _within(_LARGEST_SHIFT, shift)
    _publish_prices(state)


def recover_prices(state: State) -> None:
    shifts = {name: shift - _within(_RECOVERY, shift) for name, shift in state.price_shifts.items()}
    state.price_shifts = {name: shift for name, shift in shifts.items() if shift}
    _publish_prices(state)


def _within(most: float, value: float) -> float:
    return max(-most, min(most, value))


def _publish_prices(state: State) -> None:
    for player in state.players.values():
        state.quote_prices(player)
