// Who talks to whom: a grid of senders and receivers, and what a chosen pair spoke of.

function setUpTalk() {
  const topics = report.talk.map(([from, to, verb, name, count, places]) =>
    ({ from: kindName(from), to: kindName(to), verb, name, count, places }));
  if (!topics.length) return byId("talk-body").replaceChildren(remark("No messages were sent."));
  const list = new List(byId("topics"));
  const showTopics = (chosen) => list.fill(chosen.map(({ from, to, verb, name, count, places }) =>
    listRow({ text: [`${from} → ${to} ${verb} `, make("b", name), faint(` × ${figure(count)}`)], places })));
  const names = (end) => [...new Set(topics.map((topic) => topic[end]))].sort();
  const total = (chosen) => chosen.reduce((sum, { count }) => sum + count, 0);

  function cell(from, to) {
    const chosen = topics.filter((topic) => topic.from === from && topic.to === to);
    if (!chosen.length) return make("td");
    const count = button("button", figure(total(chosen)), () => showTopics(chosen));
    count.style.setProperty("--share", `${10 + 45 * Math.sqrt(total(chosen) / total(topics))}%`);
    return make("td", count);
  }

  new List(byId("talk-grid"), { item: "tr" }).fill([make(
    "table",
    make("tr", make("th", button("button.link", "from \\ to", () => showTopics(topics))), names("to").map((to) => tableHeading("col", to))),
    names("from").map((from) => make("tr", tableHeading("row", from), names("to").map((to) => cell(from, to)))),
  )]);
  showTopics(topics);
}
