"""The version of what generated code expects of the runtime."""

INTERFACE = 2
