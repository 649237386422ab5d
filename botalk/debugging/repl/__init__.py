"""`botalk repl`: talking to the agents of a society between its turns."""
