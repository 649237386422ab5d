"""The order of a session, which pygls does not enforce: `initialize`, the work, `shutdown`, `exit`."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidRequest, JsonRpcServerNotInitialized
from pygls.protocol import LanguageServerProtocol


class Lifecycle(LanguageServerProtocol):
    is_initialized = False
    is_shut_down = False

    def structure_message(self, data: dict[str, Any]) -> Any:
        # A message may omit its parameters, but pygls fails if one of an unknown method does.
        return super().structure_message(
            {"params": None, **data} if {"jsonrpc", "method"} <= data.keys() else data
        )

    def handle_message(self, message: Any) -> None:
        method = getattr(message, "method", None)
        if error := self._out_of_order(method):
            if method and hasattr(message, "id"):
                self._send_response(message.id, error=error.to_response_error())
        # pygls would log each notification that has no handler. A cancellation needs none: requests are
        # answered one at a time, so it always comes too late.
        elif hasattr(message, "id") or method in self.fm.features or method in self.fm.builtin_features:
            self.is_initialized |= method == types.INITIALIZE
            self.is_shut_down |= method == types.SHUTDOWN
            super().handle_message(message)

    def _out_of_order(self, method: str | None) -> JsonRpcException | None:
        if method == types.EXIT:
            return None
        if self.is_shut_down:
            return JsonRpcInvalidRequest("The server has been shut down.")
        if method == types.INITIALIZE:
            return (
                JsonRpcInvalidRequest("The server is already initialized.") if self.is_initialized else None
            )
        return None if self.is_initialized else JsonRpcServerNotInitialized("Send `initialize` first.")
