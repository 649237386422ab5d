// The heading, the slider, and starting the page.

function setUpHeading() {
  const { result, ending } = report;
  const names = result?.players.map(({ name }) => name);
  document.title = byId("title").textContent = names?.join(" against ") ?? report.name;
  byId("subtitle").replaceChildren(
    result ? `Botalk match · ${result.world} · ${result.map} · seed ${result.seed}` : "Botalk run",
    ending ? make("span.bad", ` · Cut short: ${ending}`) : "",
  );
  const totals = [
    ...(result ? [["Winner", names[result.winner - 1] ?? "none"]] : []),
    [result ? "Length" : "Turns", moment(report.turns)],
    ["Agents at most", figure(report.agents)],
    ["Messages", figure(report.mail.total)],
    ["Faults", make(report.faults.total ? "span.bad" : "span", figure(report.faults.total))],
  ];
  byId("totals").append(...totals.map(([name, value]) => make("div", make("dt", name), make("dd", value))));
}

function setUpLimits() {
  const { limits, minds, board } = report;
  const every = ({ stride }) => (stride === 1 ? "every turn" : `every ${figure(stride)} turns`);
  const notes = [`Minds are recorded ${every(minds)}${board ? `, and the map ${every(board)}` : ""}.`];
  if (report.agents > limits.agents) {
    notes.push(`Of ${figure(report.agents)} agents, ${figure(limits.agents)} are followed.`);
  }
  for (const [name, { rows, total }] of [["messages", report.mail], ["log lines", report.logs], ["faults", report.faults]]) {
    if (rows.length < total) notes.push(`Of ${figure(total)} ${name}, ${figure(rows.length)} are kept.`);
  }
  notes.push(`Values are cut at ${limits.value} characters and lines at ${figure(limits.line)}, where you see “…”.`);
  byId("limits").textContent = notes.join(" ");
}

function setUpTransport() {
  const slider = byId("time"), play = byId("play"), speed = byId("speed");
  const speeds = report.board
    ? [1, 5, 20, 60].map((times) => new Option(`${times}×`, times / report.turnSeconds))
    : [1, 5, 20, 100].map((turns) => new Option(`${turns} turns/s`, turns));
  speed.append(...speeds);
  speed.selectedIndex = report.board ? 2 : 1;
  let timer = null;

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  }

  play.onclick = () => {
    if (timer !== null) return pause();
    if (view.turn >= report.turns) show({ turn: 0 });
    let then = performance.now(), owed = 0;
    play.textContent = "Pause";
    timer = setInterval(() => {
      const now = performance.now();
      owed += (Math.min(now - then, 500) * speed.value) / 1000;
      then = now;
      if (owed >= 1) show({ turn: Math.min(report.turns, view.turn + Math.floor(owed)) });
      owed %= 1;
      if (view.turn >= report.turns) pause();
    }, 40);
  };
  // What is under the pointer must hold still to be clicked.
  byId("mind-body").onpointerdown = pause;
  slider.max = report.turns;
  slider.oninput = () => show({ turn: slider.valueAsNumber });
  view.listeners.push(() => {
    slider.value = view.turn;
    const turn = `turn ${String(view.turn).padEnd(slider.max.length)}`;
    byId("clock").textContent = report.board ? `${moment(view.turn).padStart(5)} · ${turn}` : turn;
  });
}

async function start() {
  report = await unpack(byId("data").textContent);
  report.minds = new Timeline(report.minds);
  report.board &&= new Timeline(report.board);
  byId("field").hidden = !report.board;
  if (report.board) setUpMap();
  for (const setUp of [setUpHeading, setUpLimits, setUpTransport, setUpCharts, setUpInspector, setUpTalk, setUpJournals]) setUp();
  document.querySelector("main").hidden = byId("transport").hidden = false;
  const [first] = report.minds.rows("agents", report.turns);
  show({ turn: report.turns, agent: first ? Number(first.key) : null });
}

start().catch((error) => {
  byId("subtitle").textContent = `This report cannot be shown: the file is damaged, or the browser is too old (${error}).`;
});
