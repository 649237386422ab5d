// Starting the page.

// Whoever had a fault in the last turn. Else, of the living, the one whose entity got the most orders, or the oldest.
function firstChoice() {
  const fault = report.faults.rows.find(({ turn, player, agent }) => turn === report.turns && player === 1 && lives.has(agent));
  if (fault) return fault.agent;
  const counts = new Map([...lives.keys()].map((id) => [id, lastChange(id, report.turns).alive ? 0 : -Infinity]));
  for (const { units, aim } of report.orders.rows) {
    for (const id of aim === null ? [] : units) if (counts.has(id) && typeName(id)) counts.set(id, counts.get(id) + 1);
  }
  return [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || a - b)[0]?.[0] ?? null;
}

async function start() {
  report = await unpack(byId("data").textContent);
  view.turn = report.turns;
  document.querySelector("main").hidden = byId("transport").hidden = false;
  for (const setUp of [setUpPlayers, setUpLives, setUpSummary, setUpTransport, setUpMap, setUpAgents, setUpMind, setUpCharts, setUpJournals, setUpTalk]) setUp();
  show({ agent: firstChoice() });
}

start().catch((error) => {
  byId("subtitle").textContent = `This report cannot be shown: the file is damaged, or the browser is too old (${error}).`;
  throw error;
});
