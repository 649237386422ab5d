// The chosen agent: its heading, what it is doing now, and the tabs for its plans, orders, beliefs and messages.

function mindTitle(mind) {
  if (view.agent === null) return ["No agent"];
  const about = [typeName(view.agent), thingAt(view.agent, view.turn)?.activity?.toLowerCase(), mind && `after turn ${figure(mind.turn)}`];
  return [`${kindName(lives.get(view.agent).kind)}#${view.agent} `, make("small", about.filter(Boolean).join(" · "))];
}

// For an entity with no current order. Even before its first there is a row, so that what is below holds still.
function lastOrderRows() {
  const moves = ordersOf(view.agent).filter(movesChosen), last = moves[lastUpTo(moves, view.turn)];
  if (last) return [listRow({ ...orderRow(last), lead: [faint("Last order "), momentLink(last.turn)] })];
  const none = report.firstTurn ? `none since ${when(report.firstTurn)}` : "none yet";
  return moves.length ? [listRow({ lead: faint("Order"), text: faint(none) })] : [];
}

// Its death or birth to come, this turn's faults, its current order, and its marks.
function nowRows() {
  if (view.agent === null) return [];
  const change = lastChange(view.agent, view.turn), rows = [];
  const gone = report.agents > report.limits.agents ? "Dead or not followed" : "Dead";
  if (!change) rows.push(listRow({ text: ["Not born until ", momentLink(firstTurnWithMind(view.agent, view.turn))] }));
  else if (!change.alive) rows.push(listRow({ text: [`${gone} since `, momentLink(change.turn), ". This is its last mind."] }));
  const faults = report.faults.rows.filter(({ turn, player, agent }) => turn === view.turn && player === 1 && agent === view.agent);
  for (const { text, place } of faults.slice(0, 3)) {
    rows.push(listRow({ lead: make("b.bad", "Fault"), text: make("span.bad", text), places: [place] }));
  }
  const route = currentOrders();
  for (const order of route) rows.push(listRow({ ...orderRow(order), lead: faint(order === route[0] ? "Order" : "then") }));
  if (!route.length && typeName(view.agent)) rows.push(...lastOrderRows());
  const marks = report.drawings.row("marks", view.agent, view.turn);
  if (marks) {
    const places = [...new Map(marks.map(([place]) => [`${place}`, place])).values()].slice(0, 5);
    rows.push(listRow({ lead: faint("Drew"), text: `${counted(marks.length, "mark")} on the map`, places }));
  }
  return rows;
}

function setUpTabs() {
  const panes = [...document.querySelectorAll(".pane")];
  const tabs = panes.map((pane) => {
    const tab = Object.assign(button("button", pane.dataset.name, () => open(tab)), { role: "tab" });
    tab.setAttribute("aria-controls", pane.id);
    Object.assign(pane, { role: "tabpanel", ariaLabel: pane.dataset.name });
    return tab;
  });
  const list = new List(byId("tabs"), { item: "button", across: true, onArrive: open });

  function open(tab) {
    list.select(tab);
    panes.forEach((pane, index) => pane.classList.toggle("open", tabs[index] === tab));
  }

  list.fill(tabs);
  open(tabs[0]);
}

function setUpMind() {
  const filter = byId("mind-filter");
  const [now, plans, runs, beliefs] = ["now", "plans", "runs", "beliefs"].map((id) => new List(byId(id)));
  const orders = new EventList(byId("orders-pane"), { noun: "order", rowOf: orderRow });
  const messages = new EventList(byId("messages-pane"), { noun: "message", rowOf: messageRow });
  const wanted = cached((id, words) => ({
    orders: ordersOf(id).filter(({ text, plan, refusal }) => matches(words, `${text} ${plan ?? ""} ${refusal ?? ""}`)),
    messages: messagesOf(id).filter(({ verb, subject, text }) => matches(words, `${verb} ${subject} ${text}`)),
  }));

  function fill(list, mind, part, rowsOf) {
    const rows = mind ? [...leftOut(mind.leftOut[part], "were not recorded"), ...rowsOf(mind, filter.value)] : [];
    list.fill(rows.length ? rows : [remark("None.")]);
  }

  function refresh() {
    const mind = mindAt(view.agent, view.turn), events = wanted(view.agent, filter.value);
    byId("mind-title").replaceChildren(...mindTitle(mind));
    now.fill(nowRows());
    fill(plans, mind, "plans", planRows);
    fill(beliefs, mind, "beliefs", beliefRows);
    fill(runs, mind, "runs", runRows);
    if (mind?.holds) byId("runs").prepend(remark(`Suspended: ${mind.holds}.`));
    byId("runs").hidden = byId("runs-title").hidden = !(mind?.rows("runs").length || mind?.holds || mind?.leftOut.runs);
    orders.show(events.orders, lastUpTo(report.replacements.rows, view.turn));
    messages.show(events.messages);
  }

  setUpTabs();
  // What is under the pointer must hold still to be clicked.
  byId("now").onpointerdown = byId("mind-body").onpointerdown = pause;
  filter.oninput = refresh;
  view.listeners.push(refresh);
}
