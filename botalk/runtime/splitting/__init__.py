"""One society in several parts, which may be in several processes, with the result that it has in one.

In every step of the cycle, agents go in order of id. So the step and the agent's id are all that it takes to
put the parts' mail and output back in order.
"""
