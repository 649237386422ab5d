// The log and the faults: the entries around the chosen moment, with the later ones dimmed.

const ENTRIES_AROUND = 100;

function setUpJournal(id, journal, ending) {
  const filter = byId(id).querySelector("input"), list = byId(id).querySelector(".rows");
  let entries = journal.rows, shown;

  function refresh() {
    const next = lastUpTo(entries, view.turn, ([turn]) => turn) + 1;
    if (shown === (shown = `${next} ${filter.value}`)) return;
    const first = Math.max(0, next - ENTRIES_AROUND);
    const rows = entries.slice(first, next + ENTRIES_AROUND).map(([turn, player, agent, name, text, ...rest]) =>
      make(turn > view.turn ? "div.row.later" : "div.row", momentLink(turn), agentLink(agent, name, player), make("span.wide", text), ending(...rest)));
    list.replaceChildren(
      ...leftOut(first, "before these: move the slider, or use the filter"),
      ...(rows.length ? rows : [make("p.faint", "None.")]),
      ...leftOut(entries.length - first - rows.length, "after these"),
    );
    list.scrollTop = (rows[next - first - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
  }

  filter.oninput = () => {
    entries = journal.rows.filter(([, , agent, name, text]) => matches(filter, `${name}#${agent} ${text}`));
    refresh();
  };
  view.listeners.push(refresh);
}

function setUpJournals() {
  setUpJournal("logs", report.logs, (spoken) => make("span.faint", spoken ? "said" : ""));
  setUpJournal("faults", report.faults, placeLink);
}
