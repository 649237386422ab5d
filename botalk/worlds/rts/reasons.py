"""The Reason of a Refused event. Bots compare these, so every world uses the same words."""

RESOURCES = "too few resources"
REQUIREMENTS = "requirements not met"
BLOCKED = "site blocked"
GONE = "target gone"
FULL = "no room"
NOT_READY = "not ready"
UNHURT = "not hurt"
UNSUPPORTED = "not in this world"


class Refusal(Exception):
    """An order cannot be carried out now. The message is one of the reasons above."""
