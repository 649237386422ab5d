// When each agent lived, and its mind at any turn: from the latest snapshot, or from a later moment of its own.

// By id: its kind, its moments, and the turns from which it was alive or not.
const lives = new Map();

function setUpLives() {
  function note(id, turn, alive, about) {
    if (!lives.has(id)) lives.set(id, { kind: about[0], moments: [], changes: [] });
    const life = lives.get(id), born = about?.[1] ?? null;
    life.changes.push({ turn, alive }, ...(born === null ? [] : [{ turn: born, alive: true }]));
    return life;
  }
  for (const [key, { turns, rows }] of report.minds.table("agents")) {
    rows.forEach((about, index) => note(Number(key), turns[index], about !== null, about));
  }
  for (const each of report.moments.rows) {
    note(each.agent, each.turn, each.state !== "dead", each.about).moments.push(each);
    if (each.state === "unfollowed") note(each.agent, each.turn + 1, false);
  }
  for (const life of lives.values()) {
    life.changes.sort((a, b) => a.turn - b.turn);
    life.changes = life.changes.filter(({ alive }, index, all) => alive !== all[index - 1]?.alive);
  }
}

// The birth or death that was its last by that turn; undefined if it is yet to be born.
function lastChange(id, turn) {
  const changes = lives.get(id)?.changes ?? [];
  return changes[lastUpTo(changes, turn)];
}

// The last snapshot that has the agent, up to that turn.
function lastSnapshotWith(id, turn) {
  const { minds } = report, history = minds.table("agents").get(String(id));
  const index = history ? lastUpTo(history.turns, turn) : -1;
  if (index < 0) return null;
  return minds.around(history.rows[index] ? turn : history.turns[index] - 1)[0];
}

// Of a dead agent, its last mind. `rows` gives the pairs of key and row of "beliefs", "rules", "plans" or "runs".
function mindAt(id, turn) {
  const moments = lives.get(id)?.moments ?? [], own = moments[lastUpTo(moments, turn)];
  const snapshot = lastSnapshotWith(id, turn);
  const made = (seenIn, [, born, [beliefs, plans, runs], holds], rows) =>
    ({ turn: seenIn, born, leftOut: { beliefs, plans, runs }, holds, rows });
  if (own && own.turn > (snapshot ?? -1)) return made(own.turn, own.about, (table) => Object.entries(own.tables[table]));
  if (snapshot === null) return null;
  return made(snapshot, report.minds.row("agents", id, snapshot), (table) => report.minds.rows(`${table} ${id}`, snapshot));
}

// The first turn, from this one on, at which there is a mind to show.
function firstTurnWithMind(id, turn) {
  if (mindAt(id, turn)) return turn;
  const first = [lives.get(id).moments[0]?.turn, report.minds.table("agents").get(String(id))?.turns[0]];
  return Math.min(...first.filter((each) => each !== undefined));
}
