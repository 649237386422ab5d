// What only a member sees: their agents' minds, faults and log, and the keys of their avatar.

import { byId, element, figure, fill } from "./dom.js";
import { Refused, ask, sleep } from "./server.js";

const KEYS = { ArrowUp: "North", ArrowRight: "East", ArrowDown: "South", ArrowLeft: "West", p: "Pick", d: "Drop" };
const MOST_LINES = 200;
const KEY_MILLISECONDS = 150;

// `id` is set once the server has accepted the token.
export const member = { token: null, id: null, chosen: null };

export function watchMember(redraw) {
  const enter = (link) => signIn(link.trim().split("#").pop(), redraw);
  const enterByAddress = () => {
    const link = location.hash;
    // The token must not stay in the address bar, where a projector or a neighbour would see it.
    history.replaceState(null, "", location.pathname);
    enter(link || (sessionStorage.getItem(location.pathname) ?? ""));
  };
  addEventListener("hashchange", enterByAddress);
  byId("sign-in").addEventListener("submit", (event) => {
    event.preventDefault();
    enter(byId("link").value);
    byId("link").value = "";
  });
  byId("sign-out").addEventListener("click", () => enter(""));
  byId("agents").addEventListener("change", (event) => {
    choose(Number(event.target.value));
    redraw();
  });
  watchKeys();
  enterByAddress();
}

export function choose(id) {
  member.chosen = id;
  byId("agents").value = id;
}

function signIn(token, redraw, refusal = "") {
  if (!/^[\w-]*$/.test(token)) [token, refusal] = ["", "That is not a member's link."];
  if (token && token === member.token) return;
  Object.assign(member, { token, id: null, chosen: null });
  sessionStorage.setItem(location.pathname, token);
  byId("refusal").textContent = refusal;
  byId("visitor").hidden = false;
  for (const id of ["member", "faults-card", "log-card"]) byId(id).hidden = true;
  for (const id of ["mind", "faults", "agents"]) fill(byId(id), null, () => []);
  byId("log").replaceChildren();
  redraw();
  if (!token) return;
  let after = 0;
  repeat(token, 500, redraw, async (askFor) => {
    const isNew = member.id === null;
    showState(await askFor("me"));
    if (isNew) redraw();
    showMind(member.chosen === null ? { sections: [] } : await askFor(`me/agents/${member.chosen}`));
  });
  repeat(token, 200, redraw, async (askFor) => {
    const log = await askFor(`me/log?after=${after}`);
    after = log.number;
    showLog(log.lines);
  });
}

// For as long as that token is the member's. An answer that comes after it has changed is dropped.
async function repeat(token, rest, redraw, action) {
  const askFor = async (path) => {
    const answer = await ask(path, { token });
    if (member.token !== token) throw new Error("signed out");
    return answer;
  };
  while (member.token === token) {
    try {
      await action(askFor);
    } catch (error) {
      if (error instanceof Refused && error.status === 401 && member.token === token) signIn("", redraw, `Sorry, ${error.message}.`);
      await sleep(1000);
    }
    await sleep(rest);
  }
}

function showState(state) {
  member.id = state.id;
  byId("visitor").hidden = true;
  byId("member").hidden = false;
  byId("member-name").textContent = state.name;
  byId("budget").textContent = budgetOf(state);
  byId("agents").hidden = !state.agents.length;
  fill(byId("agents"), state.agents, (agents) => agents.map(([id, module]) => new Option(`${module}#${id}`, id)));
  const isAlive = state.agents.some(([id]) => id === member.chosen);
  const wanted = isAlive ? member.chosen : (state.agents[0]?.[0] ?? null);
  if (byId("agents").value !== String(wanted) || member.chosen !== wanted) choose(wanted);
  byId("faults-card").hidden = !state.faults.length;
  fill(byId("faults"), state.faults, (faults) => faults.toReversed().map(lineOf));
}

function budgetOf({ files, agents, budget, spent, lost_turns: lost }) {
  if (!Object.keys(files).length) return "You have no agents here. Send some with botalk join.";
  const parts = [
    `${figure(agents.length)} of ${figure(budget.agents)} agents`,
    `${figure(spent)} of ${figure(budget.work)} units of work a turn`,
    ...(lost ? [`${figure(lost)} ${lost === 1 ? "turn" : "turns"} lost`] : []),
  ];
  return parts.join(" · ");
}

function showMind(mind) {
  fill(byId("mind"), mind.sections, (sections) =>
    sections.flatMap(({ title, rows, more }) => [
      element("h3", "", title),
      ...rows.map(([name, detail]) => element("div", "", element("b", "", name), " ", detail)),
      ...(more ? [element("div", "faint", `and ${figure(more)} more`)] : []),
    ]),
  );
}

const lineOf = ([kind, text]) => element("li", kind, text);

function showLog(lines) {
  const log = byId("log");
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 20;
  log.append(...lines.filter(([kind]) => kind === "log").slice(-MOST_LINES).map(lineOf));
  while (log.children.length > MOST_LINES) log.firstChild.remove();
  byId("log-card").hidden = !log.children.length;
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}

function watchKeys() {
  // One at a time, so that they arrive in order. One that is lost is like a key that was not pressed.
  let sending = Promise.resolve();
  const press = (key) => {
    sending = sending.then(() => ask("me/avatar", { token: member.token, body: { key } })).catch(() => {});
  };
  let lastPressed = 0;
  addEventListener("keydown", (event) => {
    const key = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    const isForOthers = event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select");
    if (!key || isForOthers || byId("avatar").hidden) return;
    event.preventDefault();
    if (event.repeat && event.timeStamp - lastPressed < KEY_MILLISECONDS) return;
    lastPressed = event.timeStamp;
    press(key);
  });
  for (const button of byId("pad").children) button.addEventListener("click", () => press(button.dataset.key));
}
