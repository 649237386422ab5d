// The players of a match: their names, teams and colours. Player 1's team has cool colours, and the rest warm ones.

// A test's game has no result, and two players.
function setUpPlayers() {
  const listed = report.result?.players ?? [{ name: "player 1", team: 1 }, { name: "player 2", team: 2 }];
  const namesakes = new Set(listed.map(({ name }) => name)).size < listed.length;
  const counts = { ours: 0, theirs: 0 };
  report.players = listed.map((player, index) => {
    const number = index + 1, side = player.team === 1 ? "ours" : "theirs";
    const label = listed.length > 2 ? `${player.name} (${number})` : namesakes ? `${player.name} ${number}` : player.name;
    return { ...player, number, label, colour: `${side}${++counts[side]}` };
  });
  report.teams = groupBy(report.players, ({ team }) => team);
}

const playerOf = (number) => report.players[number - 1];
const hasTeams = () => report.players.length > 2;
const isEnemy = (owner) => owner > 0 && playerOf(owner).team !== 1;
const playerSwatch = ({ colour, label }, ...more) => swatch(colour, "■", label, ...more);

// Such as "ABot and 2 × petra:3".
function teamName(members) {
  if (!hasTeams()) return members[0].label;
  const names = [...groupBy(members, ({ name }) => name)].map(([name, { length }]) => (length > 1 ? `${length} × ${name}` : name));
  return new Intl.ListFormat("en-GB").format(names);
}

// Undefined if none has won. A game that Botalk joined may have more teams than two.
function winningTeam() {
  const { winner } = report.result;
  if (winner !== 2) return winner ?? undefined;
  return report.players.find(({ team, defeated }) => team !== 1 && !defeated)?.team ?? 2;
}
