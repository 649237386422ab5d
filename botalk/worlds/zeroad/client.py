"""The game's HTTP interface. Whatever we send is JSON, so no name or text can become script."""

import http.client
import json
import select
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from botalk.worlds.rts.game import GameError

# Each with its player.
Commands: TypeAlias = Sequence[tuple[int, dict[str, Any]]]

_SECONDS_BETWEEN_CHECKS = 1


class NoMatch(GameError):
    """The game runs, but not our match."""


class Client:
    def __init__(
        self, host: str, port: int, timeout: float | None, exit_reason: Callable[[], str | None]
    ) -> None:
        """`exit_reason` says why the game's process ended; None if it still runs, or we did not start it."""
        self.timeout = timeout
        self.requests = 0
        # False once the game has died, hung or been closed.
        self.usable = True
        # With no timeout, it waits for an answer as long as this holds.
        self.is_worth_waiting: Callable[[], bool] = lambda: True
        self._address = host, port
        self._exit_reason = exit_reason

    def step(self, commands: Commands) -> Any:
        return self._post(
            "/step", "\n".join(f"{player:d};{json.dumps(command)}" for player, command in commands)
        )

    def reset(self, settings: dict[str, Any], *, replay: bool = True) -> None:
        self._post(f"/reset?{'saveReplay=1&' * replay}playerID=1", json.dumps(settings))

    def call(self, function: str, *arguments: object) -> Any:
        """Applies a JavaScript function, which must never come from a user, to JSON arguments."""
        script = (
            f"(() => {{ try {{ return {{ value: ({function})(...{json.dumps(arguments)}) }}; }} "
            "catch (error) { return { error: `${error}` }; } })()"
        )
        answer = self._post("/evaluate", script)
        if not isinstance(answer, dict) or "error" in answer:
            raise GameError(f"0 A.D. could not run Botalk's script: {answer and answer['error']}")
        return answer.get("value")

    def _post(self, path: str, body: str) -> Any:
        if not self.usable:
            raise GameError("0 A.D. is no longer running")
        self.requests += 1
        connection = http.client.HTTPConnection(*self._address, timeout=self.timeout)
        try:
            connection.request("POST", path, body.encode())
            while (
                self.timeout is None
                and not select.select([connection.sock], [], [], _SECONDS_BETWEEN_CHECKS)[0]
            ):
                if not self.is_worth_waiting():
                    raise ConnectionError("it has closed its interface")
            response = connection.getresponse()
            if response.status != http.client.OK:
                raise NoMatch(
                    f"0 A.D. answered {response.status} {response.reason}; is a match running in it?"
                )
            answer = json.loads(response.read())
        except TimeoutError as error:
            self.usable = False
            raise GameError(f"0 A.D. has not answered for {self.timeout:g} seconds") from error
        except (OSError, http.client.HTTPException, ValueError) as error:
            self.usable = False
            raise GameError(f"0 A.D. stopped: {self._exit_reason() or error}") from error
        finally:
            connection.close()
        return answer
