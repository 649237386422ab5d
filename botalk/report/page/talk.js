// Who talks to whom: a grid of senders and receivers, and what a chosen pair spoke of.

function setUpTalk() {
  const topics = report.talk.map(([from, to, verb, name, count]) =>
    ({ kind: from, from: kindName(from), to: kindName(to), verb, name, count }));
  if (!topics.length) return byId("talk-body").append(make("p.faint", "No messages were sent."));
  const list = Object.assign(make("div"), { id: "topics" });
  const showTopics = (chosen) => list.replaceChildren(...chosen.map(({ kind, from, to, verb, name, count }) =>
    make("div.row", make("span.wide", `${from} → ${to} ${verb} `, make("b", name), make("span.faint", ` × ${figure(count)}`)), siteLinks(kind, verb, name))));
  const names = (end) => [...new Set(topics.map((topic) => topic[end]))].sort();
  const total = (chosen) => chosen.reduce((sum, { count }) => sum + count, 0);
  const heading = (scope, text) => Object.assign(make("th", text), { scope });

  function cell(from, to) {
    const chosen = topics.filter((topic) => topic.from === from && topic.to === to);
    if (!chosen.length) return make("td");
    const count = button("button", figure(total(chosen)), () => showTopics(chosen));
    count.style.background = `rgb(60 130 220 / ${0.1 + 0.8 * Math.sqrt(total(chosen) / total(topics))})`;
    return make("td", count);
  }

  const grid = make(
    "table",
    make("tr", make("th", button("button.link", "from \\ to", () => showTopics(topics))), names("to").map((to) => heading("col", to))),
    names("from").map((from) => make("tr", heading("row", from), names("to").map((to) => cell(from, to)))),
  );
  byId("talk-body").append(grid, list);
  showTopics(topics);
}
