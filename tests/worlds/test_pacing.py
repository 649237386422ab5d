"""When the steps of a match in a window are sent, by a clock that the test moves."""

import pytest

from botalk.worlds.zeroad.pacing import Pacer


def times_sent(durations):
    """Each duration is that of a step and of the bot's thinking after it."""
    now, sent = [100.0], []

    def sleep(seconds):
        now[0] += seconds

    pacer = Pacer(lambda: now[0], sleep)
    for duration in durations:
        pacer.wait(0.2)
        sent.append(now[0] - 100)
        sleep(duration)
    return sent


def test_the_time_that_a_turn_takes_is_not_added():
    assert times_sent([0.01, 0.19, 0.07] * 1000) == pytest.approx([0.2 * turn for turn in range(3000)])


def test_a_slow_turn_is_made_up_for():
    assert times_sent([0.5, 0.01, 0.01, 0.01]) == pytest.approx([0, 0.5, 0.51, 0.6])


def test_the_game_does_not_race_after_a_long_hold_up():
    assert times_sent([60, 0, 0, 0, 0, 0]) == pytest.approx([0, 60, 60, 60, 60.2, 60.4])
