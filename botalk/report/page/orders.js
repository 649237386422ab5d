// The orders that an agent gave or its entity got, and what became of each.

const LONGEST_ROUTE = 5;
const ordersOf = cached((id) => report.orders.rows.filter(({ agent, units }) => agent === id || units.includes(id)));
const replacementsByOrder = cached(() => groupBy(report.replacements.rows, ({ number }) => number));

// Those that have happened by now, and concern the chosen agent.
function replacementsOf(order) {
  return (replacementsByOrder().get(order.number) ?? []).filter(({ turn, units }) =>
    turn <= view.turn && (order.agent === view.agent || units.includes(view.agent)));
}

// Notes that say it was refused or replaced. Each begins with `opening`.
function orderOutcomes(order, opening = "") {
  if (order.refusal !== null) return [make("div.note.bad", `${opening}refused: ${order.refusal}`)];
  return replacementsOf(order).slice(0, 3).map(({ turn, units, agent, kind, text, place }) => make(
    "div.note.warning",
    `${opening}replaced by the order at `,
    placeLink(place, place?.[0] === order.place?.[0] ? `line ${place?.[1]}` : undefined),
    agent !== order.agent && [" from ", agentLink(agent, kindName(kind))],
    `, ${text}`,
    order.agent === view.agent && units.length < order.units.length && ` for ${counted(units.length, "unit")}`,
    " · ", turn === order.turn ? "in the same turn" : momentLink(turn),
  ));
}

function orderRow(order) {
  const { agent, kind, plan, text, place, units, aim } = order;
  const isToOthers = agent === view.agent && `${units}` !== `${agent}`;
  return {
    text: [
      make("b", text),
      typeof aim === "number" && typeName(aim) && faint(` (${typeName(aim)})`),
      isToOthers && faint(` to ${counted(units.length, "unit")}`),
      agent !== view.agent && [faint(" from "), agentLink(agent, kindName(kind))],
      plan && faint(` by plan ${plan}`),
    ],
    places: [place],
    notes: orderOutcomes(order),
  };
}

// Whether it sends the chosen entity to a place or a target, or halts it.
const movesChosen = ({ name, queued, aim, units, refusal }) =>
  refusal === null && units.includes(view.agent) && (aim !== null || (name === "Halt" && !queued));

// The last order that sent the chosen entity somewhere, and those queued behind it. None once it is idle.
function currentOrders() {
  const body = thingAt(view.agent, view.turn);
  if (!body?.activity) return [];
  const orders = ordersOf(view.agent), route = [], [seenIn] = report.board.around(view.turn);
  for (let i = lastUpTo(orders, view.turn); i >= 0 && route.length < LONGEST_ROUTE; i--) {
    const order = orders[i];
    if (!movesChosen(order)) continue;
    const isOver = order.name === "Halt" || (body.activity === "Idle" && order.turn <= seenIn);
    if (isOver || replacementsOf(order).some(({ units }) => units.includes(view.agent))) break;
    route.unshift(order);
    if (!order.queued) break;
  }
  return route;
}
