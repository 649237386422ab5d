// The log and the faults of all the bots.

// To the agent as it was then, and to where it stood.
function jumpToEntry({ turn, player, agent }) {
  const spot = thingAt(agent, turn);
  jump({ turn, agent: player === 1 ? agent : null });
  if (spot) camera.closeUp(spot);
}

function setUpJournal(id, noun, goTo) {
  const filter = byId(id).querySelector("input");
  const wanted = cached((words) => report[id].rows.filter(({ agent, name, text }) => matches(words, `${name}#${agent} ${text}`)));
  const rowOf = (entry) => ({
    lead: momentLink(entry.turn, () => jumpToEntry(entry)),
    text: [agentLink(entry.agent, entry.name, entry), faint(entry.spoken ? " says " : " "), make("span.text", entry.text)],
    places: [entry.place],
  });
  const list = new EventList(byId(id), { noun, rowOf, goTo, ahead: true });
  filter.hidden = !report[id].rows.length;
  filter.oninput = () => list.show(wanted(filter.value));
  view.listeners.push(filter.oninput);
}

function setUpJournals() {
  setUpJournal("logs", "line");
  setUpJournal("faults", "fault", ({ turn, player, agent }) => choose(player === 1 ? agent : null, turn));
}
