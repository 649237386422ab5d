"""`!FindPlan`: reads the operators, grounds them in the agent's beliefs, and searches."""

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.builtins.registry import builtin
from botalk.runtime.values.kinds import Value


@builtin
def find_plan(me: Agent, operators: Value, goal: Value) -> Value:
    # Loaded on first use: most programs never plan.
    from botalk.runtime.planning.planner import plan

    return plan(me, operators, goal)
