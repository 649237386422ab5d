// Starting the page.

// Of those alive at the end, the one whose entity got the most orders; failing that, the oldest.
function firstChoice() {
  const counts = new Map([...lives.keys()].map((id) => [id, lastChange(id, report.turns).alive ? 0 : -Infinity]));
  for (const { units, aim } of report.orders.rows) {
    for (const id of aim === null || !report.board ? [] : units) if (counts.has(id)) counts.set(id, counts.get(id) + 1);
  }
  return [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || a - b)[0]?.[0] ?? null;
}

async function start() {
  report = await unpack(byId("data").textContent);
  const [first, second] = report.result?.players.map(({ name }) => name) ?? ["player 1", "player 2"];
  report.players = first === second ? [`${first} 1`, `${second} 2`] : [first, second];
  view.turn = report.turns;
  document.querySelector("main").hidden = byId("transport").hidden = false;
  for (const setUp of [setUpLives, setUpSummary, setUpTransport, setUpMap, setUpAgents, setUpMind, setUpCharts, setUpJournals, setUpTalk]) setUp();
  show({ agent: firstChoice() });
}

start().catch((error) => {
  byId("subtitle").textContent = `This report cannot be shown: the file is damaged, or the browser is too old (${error}).`;
  throw error;
});
