// What is said of the whole recording: the heading, the result, the fights, and what was left out.

const RESULT_ROWS = {
  "Units trained": "units_trained", "Units lost": "units_lost", "Enemy units killed": "kills",
  "Buildings built": "buildings_built", "Buildings lost": "buildings_lost", "Map explored (%)": "explored_percent",
};

const tableHeading = (scope, text) => Object.assign(make("th", text), { scope });

// To its first blow, and the unit of player 1 that was nearest, even if that blow killed it.
function jumpToFight({ turn, path: [spot], players }) {
  const away = ({ x, z }) => Math.hypot(x - spot.x, z - spot.z);
  const ours = thingsAt(turn - 1).filter((thing) => thing.owner === 1 && isUnit(thing) && mindAt(thing.id, turn));
  jump({ turn, spot, agent: players.includes(1) ? ours.sort((a, b) => away(a) - away(b))[0]?.id : undefined });
}

// With teams, it names those who fought even if they lost nothing.
function fightSummary({ blows, players, losses }) {
  const parts = players.map((number, index) => ({ ...playerOf(number), lost: losses[index] }));
  const listed = (some) => some.map(({ label, lost }) => `${label} lost ${lost}`).join(", ");
  if (!hasTeams()) return `${counted(blows, "blow")}, ${losses.some(Boolean) ? listed(parts) : "no losses"}`;
  const teams = groupBy(parts.sort((a, b) => a.team - b.team), ({ team }) => team);
  return [counted(blows, "blow"), ...[...teams].map(([team, members]) => `team ${team}: ${listed(members)}`)].join("; ");
}

function setUpHeading() {
  const { result, test, ending, firstTurn } = report;
  document.title = byId("title").textContent = result ? [...report.teams.values()].map(teamName).join(" against ") : report.name;
  byId("subtitle").replaceChildren(
    result ? `Botalk match · ${result.world} · ${result.map} · seed ${result.seed}` : `Botalk ${test ? "test" : "run"}`,
    firstTurn ? ` · resumed at ${when(firstTurn)}` : "",
    ending ? make("span.bad", ` · Cut short: ${ending}`) : "",
  );
  Object.assign(byId("failure"), { hidden: !test?.failure?.length, textContent: test?.failure?.join("\n") });
  const totals = [
    test?.failure && ["Test", test.failure.length ? make("span.bad", "failed") : "passed"],
    result && ["Winner", result.winner ? teamName(report.teams.get(winningTeam())) : "none"],
    [report.board ? "Length" : "Turns", moment(report.turns)],
    report.fights && ["Fights", figure(report.fights.total)],
    ["Orders", figure(report.orders.total)],
    ["Messages", figure(report.mail.total)],
    ["Faults", make(report.faults.total ? "span.bad" : "span", figure(report.faults.total))],
  ];
  byId("totals").append(...totals.filter(Boolean).map(([name, value]) => make("div", make("dt", name), make("dd", value))));
}

function setUpResult() {
  byId("result").hidden = !report.result;
  if (!report.result) return;
  const players = [...report.teams.values()].flat(), won = (team) => team === winningTeam() && " (won)";
  const row = (title, textOf) => make("tr", tableHeading("row", title), players.map((each) => make("td", textOf(each))));
  const line = (title, valueOf) => row(title, (each) => figure(valueOf(each)));
  const names = players.map((each) =>
    tableHeading("col", playerSwatch(each, hasTeams() ? each.defeated && faint(" defeated") : won(each.team))));
  const teams = [...report.teams].map(([team, { length }]) =>
    Object.assign(tableHeading("colgroup", `Team ${team}${won(team) || ""}`), { colSpan: length }));
  byId("result").classList.toggle("teams", hasTeams());
  byId("result").querySelector("table").append(
    ...(hasTeams() ? [make("tr", make("td"), teams)] : []),
    make("tr", make("td"), names),
    ...(report.result.world === "arena" ? [] : [row("Civilisation", ({ civ }) => civ)]),
    ...Object.entries(RESULT_ROWS).map(([title, key]) => line(title, (each) => each[key])),
    ...(report.result.budget ? [line("Turns lost to the budget", (each) => each.lost_turns)] : []),
    ...Object.keys(players[0].gathered).map((name) =>
      line(`${name[0].toUpperCase()}${name.slice(1)} gathered`, (each) => each.gathered[name])),
  );
}

function setUpFights() {
  byId("fights").hidden = !report.fights;
  const rows = (report.fights?.rows ?? []).map((fight) => listRow({
    lead: momentLink(fight.turn, () => jumpToFight(fight)),
    text: [
      make(fight.losses.some(Boolean) ? "b" : "span", fightSummary(fight)),
      faint(` · until ${moment(fight.end)}, at ${fight.path[0].x}, ${fight.path[0].z}`),
    ],
  }));
  new List(byId("fights").querySelector(".rows")).fill(rows.length ? rows : [remark("The players never came to blows.")]);
}

function setUpLimits() {
  const { limits, minds, board } = report;
  const every = ({ stride }) => (stride === 1 ? "every turn" : `every ${figure(stride)} turns`);
  const map = hasPicture() ? report.pictures : board;
  const notes = [`Minds are recorded ${every(minds)}${map ? `, and the map ${every(map)}` : ""}.`];
  if (report.figureNames?.length && report.figures.stride > 1) notes.push(`Figures are recorded ${every(report.figures)}.`);
  if (report.shapesLeftOut) notes.push(`Up to ${counted(report.shapesLeftOut, "shape")} of a picture did not fit.`);
  if (report.agents > limits.agents) notes.push(`Of ${figure(report.agents)} agents, ${figure(limits.agents)} are followed.`);
  const journals = {
    messages: report.mail, orders: report.orders, "replacements of orders": report.replacements,
    fights: report.fights, "log lines": report.logs, faults: report.faults,
  };
  for (const [name, journal] of Object.entries(journals)) {
    if (journal?.rows.length < journal?.total) notes.push(`Of ${figure(journal.total)} ${name}, ${figure(journal.rows.length)} are kept.`);
  }
  if (report.drawings.stride > 1) notes.push(`Marks are recorded ${every(report.drawings)}.`);
  if (report.marksLeftOut) notes.push(`${figure(report.marksLeftOut)} of the marks did not fit.`);
  notes.push(`Values are cut at ${limits.value} characters and lines at ${figure(limits.line)}, where you see “…”.`);
  byId("limits").textContent = notes.join(" ");
}

function setUpSummary() {
  setUpHeading();
  setUpResult();
  setUpFights();
  setUpLimits();
}
