// Follows the world turn by turn, and shows what everyone may see.

import { byId, element, figure, fill, swatch, teamColour } from "./dom.js";
import { agentAt, drawMap, themeColour } from "./map.js";
import { choose, member, watchMember } from "./member.js";
import { ask, sleep } from "./server.js";

// A world with no pace has more turns than anyone can watch.
const LEAST_MILLISECONDS = 50;

let map = null;
let frame = null;

function redraw() {
  if (!frame) return;
  document.title = byId("name").textContent = map.name;
  const length = map.turns ? ` of ${figure(map.turns)}` : "";
  byId("clock").textContent = `Round ${frame.round}, turn ${figure(frame.turn)}${length}`;
  byId("avatar").hidden = !(map.avatars && member.id);
  showLegend();
  showScores();
  drawMap(byId("map"), map, frame, member.id, member.chosen);
}

function showLegend() {
  const ground = ["depot", "start"].map((name) => ({ name, colour: themeColour(`--${name}`) }));
  fill(byId("legend"), [...map.kinds, ...ground], (entries) =>
    entries.flatMap(({ name, colour }) => [element("span", "", swatch(colour), name), " "]),
  );
}

function showScores() {
  const ranked = frame.teams.toSorted((a, b) => b.score - a.score);
  const rows = ranked.map((team) => [team.id, team.name, team.bodies.length, team.score, team.id === member.id]);
  byId("nobody").hidden = rows.length > 0;
  fill(byId("scores"), rows, () =>
    rows.map(([id, name, bodies, score, isOwn]) =>
      element(
        "tr",
        isOwn ? "own" : "",
        element("td", "", swatch(teamColour(id)), element("bdi", "", name)),
        element("td", "number", figure(bodies)),
        element("td", "number", figure(score)),
      ),
    ),
  );
}

function showStatus(status) {
  if (byId("status").textContent !== status) byId("status").className = byId("status").textContent = status;
}

async function follow() {
  let after = 0;
  for (;;) {
    const rest = sleep(LEAST_MILLISECONDS);
    try {
      const next = await ask(`world?after=${after}`);
      const nextMap = after && map.round === next.round ? map : await ask("map");
      // A round may have begun between the two answers.
      if (nextMap.round !== next.round) continue;
      [map, frame, after] = [nextMap, next, next.number];
      showStatus(frame.status);
    } catch {
      after = 0;
      showStatus("no connection");
      await sleep(1000);
    }
    redraw();
    await rest;
  }
}

byId("map").addEventListener("click", (event) => {
  const id = frame && agentAt(byId("map"), map, frame, member.id, event);
  if (id) choose(id);
  redraw();
});
addEventListener("resize", redraw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
watchMember(redraw);
follow();
