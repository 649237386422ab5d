// Line charts over the whole recording, each with a mark at the chosen moment.

const PLOT = { width: 300, height: 124, left: 36, right: 294, top: 8, bottom: 108 };
const FIGURE_COLOURS = ["ours1", "theirs1", "wood", "treasure", "theirs2", "ours2"];

function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function roundCeiling(value) {
  const unit = 10 ** Math.floor(Math.log10(value || 1));
  return [2, 4, 6, 8, 10].map((step) => step * unit).find((top) => top >= value);
}

// A line is a name, a colour of theme.css, and points of turn and value.
function addChart(title, lines, written = figure) {
  const { width, height, left, right, top, bottom } = PLOT;
  const values = lines.flatMap(([, , points]) => points.map(([, value]) => value));
  const [lowest, highest] = [Math.min(0, ...values), Math.max(0, ...values)];
  const least = lowest && -roundCeiling(-lowest), most = lowest && !highest ? 0 : roundCeiling(highest);
  const x = (turn) => left + (right - left) * partOfRun(turn);
  const y = (value) => bottom - ((bottom - top) * (value - least)) / (most - least);
  const short = new Intl.NumberFormat("en", { notation: most - least < 0.1 ? "scientific" : "compact" });
  const now = shape("line", { class: "now", y1: top, y2: bottom });
  const svg = shape(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title },
    ...[least, (least + most) / 2, most].flatMap((value) => [
      shape("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
      shape("text", { x: left - 5, y: y(value) + 3, "text-anchor": "end" }, short.format(value)),
    ]),
    shape("text", { x: left, y: height - 3 }, moment(report.firstTurn)),
    shape("text", { x: right, y: height - 3, "text-anchor": "end" }, moment(report.turns)),
    ...lines.map(([, colour, points]) =>
      shape("polyline", { style: `stroke: var(--${colour})`, points: points.map(([turn, value]) => `${x(turn)},${y(value)}`).join(" ") })),
    now,
  );
  svg.onclick = ({ clientX, clientY }) => {
    const at = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    const part = Math.min(1, Math.max(0, (at.x - left) / (right - left)));
    show({ turn: Math.round(report.firstTurn + part * (report.turns - report.firstTurn)) });
  };
  const legend = make("p.legend");
  byId("charts").append(make("section", make("h2", title), svg, legend));
  view.listeners.push(() => {
    for (const end of ["x1", "x2"]) now.setAttribute(end, x(view.turn));
    legend.replaceChildren(...lines.map(([name, colour, points]) => {
      const value = points[lastUpTo(points.map(([turn]) => turn), view.turn)]?.[1] ?? 0;
      return swatch(colour, "■", `${name}: `, make("b", written(value)));
    }));
  });
}

// Figures of about one size share a chart, as the scores of teams should.
function addFigureCharts() {
  const { figures, figureNames } = report, charts = [];
  for (const name of figureNames) {
    const points = figures.turns.map((turn) => [turn, figures.row("figures", name, turn)]).filter(([, value]) => value !== null);
    const size = Math.max(0, ...points.map(([, value]) => Math.abs(value)));
    const fits = (chart) => chart.lines.length < FIGURE_COLOURS.length && (!size || !chart.size || Math.abs(Math.log10(size / chart.size)) < 1);
    if (!charts.some(fits)) charts.push({ size, lines: [] });
    const chart = charts.find(fits);
    chart.size ||= size;
    chart.lines.push([name, FIGURE_COLOURS[chart.lines.length], points]);
  }
  for (const { lines } of charts) addChart(lines.length === 1 ? lines[0][0] : "Figures", lines, precise);
}

function setUpCharts() {
  const { board, series } = report;
  const meanAndPeak = (points) => [
    ["peak", "stone", points.map(([turn, , peak]) => [turn, peak])],
    ["mean", "ours1", points],
  ];
  if (report.figures) addFigureCharts();
  if (board) {
    const points = (key) => board.turns.map((turn) => [turn, board.row("figures", key, turn)]);
    const resources = ["Food", "Wood", "Stone", "Metal"];
    addChart("Resources", resources.map((name) => [name.toLowerCase(), name.toLowerCase(), points(`${name} 1`)]));
    for (const title of ["Population", "Army"]) {
      addChart(title, report.players.map(({ label, colour, number }) => [label, colour, points(`${title} ${number}`)]));
    }
  } else {
    addChart("Agents", [["living", "ours1", series.agents]]);
  }
  addChart("Messages a turn", meanAndPeak(series.messages));
  addChart("Time a turn, ms", meanAndPeak(series.ms));
}
