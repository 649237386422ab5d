// An agent's plans, each with the reason that it is not running.

const PLAN_STATES = ["waiting", "held", "called", "triggered", "listening", "callable", "dormant"];

// Sets off what `--why` puts between backquotes.
const withCode = (text) => text.split(/(`[^`]*`)/).map((part, index) => (index % 2 ? make("code", part) : part));

// What follows the plan's name.
function planSummary({ state, about, why }, mind) {
  const idle = { dormant: "not triggered", callable: about || "not called", listening: about }[state];
  if (state === "triggered") return why ? about : `starts in the next turn${about}`;
  if (!idle) return about;
  if (why.kind === "runs") return [idle, " · last started ", momentLink(why.turn)];
  if (why.kind !== "never") return idle;
  return why.text + (mind.born === null ? ` after ${when(lives.get(view.agent).changes[0].turn)}` : "");
}

function planNotes({ name, state, place, why }) {
  const notes = [], wait = state === "waiting" && sourceLine(place)?.replace(/^.*?\b(?=wait\b)/, "");
  if (wait) notes.push(make("div.note", "at ", make("code", wait.length > 160 ? `${wait.slice(0, 160)}…` : wait)));
  if (why && !["runs", "never"].includes(why.kind)) {
    const time = why.turn !== null && [momentLink(why.turn), " "];
    notes.push(make("div.note.why", time, withCode(why.text), " ", placeLink(why.place)));
  }
  const order = ordersOf(view.agent).findLast((each) => each.turn <= view.turn && each.agent === view.agent && each.plan === name);
  return [...notes, ...(order ? orderOutcomes(order, `its order ${order.text} was `) : [])];
}

function planRows(mind, filter) {
  const urgency = ({ state, why }) => (why?.kind === "never" ? PLAN_STATES.length : 0) + PLAN_STATES.indexOf(state);
  return mind.rows("plans")
    .map(([name, [state, about, place, reason]]) => {
      const why = reason && { kind: reason[0], text: reason[1], place: reason[2], turn: reason[3] };
      return { name, state, about, place, why };
    })
    .filter(({ name, state, why }) => matches(filter, `${name} ${state} ${why?.text ?? ""}`))
    .sort((a, b) => urgency(a) - urgency(b))
    .map((plan) => listRow({
      lead: stateBadge(plan.state),
      text: [make("b", plan.name), faint(" ", planSummary(plan, mind))],
      places: [plan.place],
      notes: planNotes(plan),
    }));
}
