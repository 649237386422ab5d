// Small parts of the page. Strings only ever become text nodes, never markup.

const byId = (id) => document.getElementById(id);
const figure = (number) => number.toLocaleString("en", { maximumFractionDigits: number < 10 ? 2 : 0 });
// A world's figure may be of any size.
const precise = (number) => number.toLocaleString("en", Math.abs(number) < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 });
const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
const naturally = new Intl.Collator("en", { numeric: true }).compare;
const kindName = (kind) => report.kinds[kind] ?? "Agent";
const matches = (wanted, text) => text.toLowerCase().includes(wanted.toLowerCase());
const faint = (...children) => make("span.faint", children);

// `spec` is a tag and its classes: "span.faint". Children may be in lists; null and false are left out.
function make(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

function button(spec, text, action) {
  return Object.assign(make(spec, text), { onclick: action });
}

// An entry of a legend. `colour` names a variable of theme.css.
function swatch(colour, symbol, ...children) {
  const mark = make("i", symbol);
  mark.style.color = `var(--${colour})`;
  return make("span", mark, children);
}

// `lead` is a time or a state, and `places` are lines of the source.
function listRow({ lead, text, places = [], notes = [], style }) {
  const links = make("span.places", places.map((place) => placeLink(place)));
  return make(style ? `div.row.${style}` : "div.row", lead && make("span.lead", lead), make("span.wide", text), links, notes);
}

const stateBadge = (state) => make(`span.state.${state}`, state);
const remark = (text) => make("p.faint", text);
const leftOut = (count, what) => (count > 0 ? [remark(`${figure(count)} more ${what}.`)] : []);

function moment(turn) {
  if (!report.board) return figure(turn);
  const seconds = Math.floor(turn * report.turnSeconds + 1e-6);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

// As it is written in a sentence.
const when = (turn) => (report.board ? moment(turn) : `turn ${moment(turn)}`);

function momentLink(turn, action = () => show({ turn })) {
  return Object.assign(button("button.link", when(turn), action), { title: `Go to turn ${figure(turn)}` });
}

function agentLink(id, name, { player = 1, turn } = {}) {
  if (player !== 1) return faint(`${name}#${id} (player ${player})`);
  if (!lives.has(id)) return faint(`${name}#${id}`);
  return button("button.link", `${name}#${id}`, () => jump({ agent: id, turn }));
}

// Chooses an agent, at its birth if that is yet to come.
function choose(agent, turn = view.turn) {
  show(lives.has(agent) ? { agent, turn: firstTurnWithMind(agent, turn) } : { turn });
}

// As `choose`, and brings the agent, or else the `spot` of the map, before the reader's eyes.
function jump({ agent, turn, spot }) {
  pause();
  choose(agent, turn);
  if (spot) camera.closeUp(spot);
  byId(spot ? "field" : "inspector").scrollIntoView({ block: "nearest" });
}
