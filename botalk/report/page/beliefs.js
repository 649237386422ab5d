// An agent's beliefs, the latest change first, so that its constants come last; and its rules.

const SHOWN_BELIEFS = 200;

function beliefRows(mind, filter) {
  const rules = new Map(mind.rows("rules"));
  const beliefs = mind.rows("beliefs")
    .map(([title, [text, source, sourceKind, storedAt, changedAt, rule, turn]]) =>
      ({ title, text, source, sourceKind, storedAt, changedAt, rule, turn }))
    .filter(({ title, text }) => matches(filter, `${title} ${text}`))
    .sort((a, b) => b.turn - a.turn || naturally(a.title, b.title));
  const [previous] = report.minds.around(mind.turn - 1);

  const rows = beliefs.slice(0, SHOWN_BELIEFS).map(({ title, text, source, sourceKind, storedAt, changedAt, rule, turn }) => listRow({
    lead: turn === null ? faint("earlier") : momentLink(turn, () => show({ turn: nextLook(turn) })),
    text: [
      make("b", title), ` ${text}`,
      source !== view.agent && [faint(" from "), agentLink(source, kindName(sourceKind))],
      rule && faint(" derived"),
    ],
    places: rule ? rules.get(rule)?.[1] : [storedAt],
    notes: changedAt && make("div.note", "changed at ", placeLink(changedAt)),
    style: turn > previous && "fresh",
  }));
  const ruleRows = [...rules]
    .filter(([name]) => matches(filter, `${name} rule`))
    .map(([name, [about, places]]) => listRow({ lead: stateBadge("rule"), text: [make("b", name), faint(` ${about}`)], places }));
  return [...rows, ...leftOut(beliefs.length - SHOWN_BELIEFS, "beliefs: use the filter to reach them"), ...ruleRows];
}

// The first turn at which the chosen mind shows what happened in this one.
function nextLook(turn) {
  return mindAt(view.agent, turn)?.turn === turn ? turn : report.minds.around(turn)[1];
}
