"""`!FindPlan`: reads the operators, grounds them in the agent's beliefs, and searches."""

from botalk.runtime.agent import Agent
from botalk.runtime.values import Value


def find_plan(me: Agent, operators: Value, goal: Value) -> Value:
    # Loaded on first use: most programs never plan.
    from botalk.runtime.planning.planner import plan

    return plan(me, operators, goal)
