"""Which modules meet in one agent of a bot, judging by the classes of the game's templates."""

from collections.abc import Sequence

from botalk.compiler.bridge import bot_queries
from botalk.compiler.bridge.bot_queries import EntitySort
from botalk.project import Project, Role


def role_combinations(roles: Sequence[Role]) -> dict[tuple[int, ...], EntitySort]:
    """Each set of roles that one entity can match, by their indexes, with an example. It may be empty."""
    combinations: dict[tuple[int, ...], EntitySort] = {}
    for sort in bot_queries.entity_sorts(name for role in roles for name in role.classes + role.without):
        matched = tuple(index for index, role in enumerate(roles) if role.matches(sort.classes))
        combinations.setdefault(matched, sort)
    return combinations


def agent_modules(bot: Project) -> list[tuple[str, ...]]:
    """Each distinct list of modules that one agent of a bot can run, in the order of its roles.

    A role that matches no known template counts as an agent of its own, since a map may bring anything.
    """
    combinations = [*role_combinations(bot.roles)]
    matched = {index for combination in combinations for index in combination}
    combinations += [(index,) for index in range(len(bot.roles)) if index not in matched]
    own = [[name] for name in bot.services]
    own += [[name for index in each for name in bot.roles[index].modules] for each in sorted(combinations)]
    agents = (tuple(dict.fromkeys([*bot.everyone, *names])) for names in own)
    return [agent for agent in dict.fromkeys(agents) if agent]
