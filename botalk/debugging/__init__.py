"""Stopping a society, looking into it and talking to it: the debugger and the REPL."""
