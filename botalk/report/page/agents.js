// The list of the agents that are alive at the chosen turn.

function setUpAgents() {
  const box = byId("agents"), filter = byId("agent-filter");
  const pick = (option) => choose(Number(option.dataset.id));
  const list = new List(box, { item: "[role=option]", onArrive: pick });
  // The rarest modules go first, so that services are in view; those with no plans, such as fields, go last.
  const byModule = groupBy(lives.values(), ({ kind }) => kindName(kind));
  const everyone = [...lives]
    .map(([id, { kind }]) => ({
      id,
      name: `${kindName(kind)}#${id}`,
      peers: byModule.get(kindName(kind)).length,
      isPlanless: !report.minds.table(`plans ${id}`).size,
    }))
    .sort((a, b) => a.isPlanless - b.isPlanless || a.peers - b.peers || naturally(a.name, b.name));

  function option({ id, name }) {
    const made = Object.assign(make("div", name), { role: "option", title: name, ariaSelected: id === view.agent });
    made.dataset.id = id;
    return made;
  }

  // A list that is made anew while playing would lose the reader's click.
  const listAnew = cached((agents) => list.fill(agents.map(option)));
  const highlight = cached((id) => {
    const chosen = box.querySelector(`[data-id="${id}"]`);
    list.select(chosen);
    reveal(box, chosen);
  });

  function refresh() {
    const living = everyone.filter(({ id }) => lastChange(id, view.turn)?.alive);
    byId("agent-count").textContent = `${figure(living.length)} alive`;
    listAnew(living.filter(({ name }) => matches(filter.value, name)));
    highlight(view.agent);
  }

  box.onclick = ({ target }) => target.dataset.id && pick(target);
  filter.oninput = refresh;
  view.listeners.push(refresh);
}
