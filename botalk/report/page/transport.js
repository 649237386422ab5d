// The slider, its marks for fights and faults, and playing.

// Faults that are closer together than this part of the slider share a mark.
const FAULT_SPACING = 1 / 50;
let playing = null;

const partOfRun = (turn) => (turn - report.firstTurn) / (report.turns - report.firstTurn || 1);

function pause() {
  clearInterval(playing);
  playing = null;
  byId("play").textContent = "Play";
}

function play() {
  if (view.turn >= report.turns) show({ turn: report.firstTurn });
  let then = performance.now(), owed = 0;
  byId("play").textContent = "Pause";
  playing = setInterval(() => {
    const now = performance.now();
    owed += (Math.min(now - then, 500) * byId("speed").value) / 1000;
    then = now;
    if (owed >= 1) show({ turn: Math.min(report.turns, view.turn + Math.floor(owed)) });
    owed %= 1;
    if (view.turn >= report.turns) pause();
  }, 40);
}

function sliderMark(spec, symbol, turn, label, action) {
  const mark = Object.assign(button(spec, symbol, action), { title: label, ariaLabel: label, turn });
  mark.style.left = `${100 * partOfRun(turn)}%`;
  return mark;
}

// As long as the fight, and taller the more blows fell. The small ones lie on top.
function fightMarks() {
  const fights = report.fights?.rows ?? [], most = Math.max(...fights.map(({ blows }) => blows));
  return fights.map((fight) => {
    const mark = sliderMark("button.fight", "", fight.turn, `Fight at ${moment(fight.turn)}: ${fightSummary(fight)}`, () => jumpToFight(fight));
    const part = partOfRun(fight.end) - partOfRun(fight.turn);
    Object.assign(mark.style, { width: `${100 * part}%`, zIndex: Math.round(1000 * (1 - part)) });
    mark.style.setProperty("--height", `${8 + 10 * Math.sqrt(fight.blows / most)}px`);
    return mark;
  });
}

function faultMarks() {
  const groups = [];
  for (const fault of report.faults.rows) {
    if (groups.length && partOfRun(fault.turn) - partOfRun(groups.at(-1)[0].turn) < FAULT_SPACING) groups.at(-1).push(fault);
    else groups.push([fault]);
  }
  return groups.map(([first, ...rest]) => {
    const label = `Fault at ${when(first.turn)}, ${first.name}#${first.agent}: ${first.text}`;
    return sliderMark("button.fault", "◆", first.turn, label + (rest.length ? `; and ${figure(rest.length)} more` : ""), () => jumpToEntry(first));
  });
}

function setUpMarks() {
  const fights = fightMarks(), faults = faultMarks();
  new List(byId("marks"), { item: "button", across: true }).fill([...fights, ...faults].sort((a, b) => a.turn - b.turn));
  if (fights.length) byId("marks-legend").append(swatch("fight", "▬", "fight"));
  if (faults.length) byId("marks-legend").append(swatch("red", "◆", "fault"));
}

function setUpTransport() {
  const slider = byId("time"), speed = byId("speed");
  speed.append(...(report.board
    ? [1, 5, 20, 60].map((times) => new Option(`${times}×`, times / report.turnSeconds))
    : [1, 5, 20, 100].map((turns) => new Option(`${turns} turns/s`, turns))));
  speed.selectedIndex = report.board ? 2 : 1;
  byId("play").onclick = () => (playing === null ? play() : pause());
  Object.assign(slider, { min: report.firstTurn, max: report.turns, oninput: () => show({ turn: slider.valueAsNumber }) });
  setUpMarks();
  view.listeners.push(() => {
    Object.assign(slider, { value: view.turn, ariaValueText: when(view.turn) });
    const turn = `turn ${String(view.turn).padEnd(slider.max.length)}`;
    byId("clock").textContent = report.board ? `${moment(view.turn).padEnd(moment(report.turns).length)} · ${turn}` : turn;
  });
}
