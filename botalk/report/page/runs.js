// An agent's intentions, and its runs that are inside calls: each with its stack of plans.

// A level is a plan with its arguments and line, or the number of those left out.
function levelRow(level) {
  if (typeof level === "number") return listRow({ text: faint(`${figure(level)} more plans`), style: "level" });
  const [text, place] = level;
  return listRow({ text, places: [place], style: "level" });
}

function runRow({ id, title, state, place, stack, sender, asked, until }) {
  const other = ([agent, kind]) => agentLink(agent, kindName(kind));
  const text = [
    make("b", title),
    id && faint(` intention ${id}`),
    sender && [faint(" from "), other(sender)],
    asked && [faint(" · waits for "), other(asked), faint(` to achieve ${asked[2]}`)],
    until && faint(` · waits ${until}`),
  ];
  return make("div.run", listRow({ lead: stateBadge(state), text, places: [place] }), stack.map(levelRow));
}

function runRows(mind, filter) {
  return mind.rows("runs")
    .map(([, row]) => row)
    .filter(({ title, state, stack }) => matches(filter, `${title} ${state} ${stack.map((level) => level[0] ?? "")}`))
    .sort((a, b) => a.id - b.id)
    .map(runRow);
}
