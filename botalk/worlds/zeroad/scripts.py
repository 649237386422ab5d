"""The JavaScript that Botalk puts into the game."""

from importlib.resources import files


def script(name: str) -> str:
    return files("botalk.worlds.zeroad").joinpath(name).read_text(encoding="utf-8")


def feed() -> str:
    """The scripts that follow a match, as one function."""
    return f"""(wanted, release) => {{
        // A joined game may have too few players. Python refuses it once it has the first report.
        const count = Engine.QueryInterface(SYSTEM_ENTITY, IID_PlayerManager).GetNumPlayers();
        const bots = wanted.filter(player => player < count);
        const ground = ({script("ground.js")})(bots);
        const reader = ({script("figures.js")})(), prices = ({script("prices.js")})();
        const describe = ({script("describe.js")})(reader, prices, ground, release);
        return ({script("feed.js")})(describe, ground, {script("outcomes.js")}, bots);
    }}"""
