"""`botalk debug`: a debugging session, served over the Debug Adapter Protocol.

server.py reads requests, which transport.py frames and arguments.py types, and requests.py says what each
does. execution.py moves the program that was launched, and inspecting.py answers questions about a stop, in
the terms of threads.py, scopes.py and values.py.
"""
