// The map: walls, things and bodies on a canvas.

import { teamColour } from "./dom.js";

const AVATAR = 0;
const MOST_CELL = 44;
const GROUND = { "#": "--wall", D: "--depot", S: "--start" };

export const themeColour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);

// `own` is the member's id, and `chosen` the id of the agent whose mind is shown.
export function drawMap(canvas, map, frame, own, chosen) {
  const pen = fitted(canvas, map.rows[0].length, map.rows.length);
  const centre = (cell) => [(cell % map.stride) + 0.5, Math.floor(cell / map.stride) + 0.5];
  drawGround(pen, map.rows);
  for (const [cell, kind] of frame.things) {
    const [x, z] = centre(cell);
    pen.fillStyle = map.kinds[kind].colour;
    pen.fillRect(x - 0.25, z - 0.25, 0.5, 0.5);
  }
  pen.strokeStyle = themeColour("--text");
  pen.lineWidth = 0.09;
  // The member's own come last, so that no crowd hides them.
  for (const team of frame.teams.toSorted((a, b) => (a.id === own) - (b.id === own))) {
    const colour = teamColour(team.id);
    for (const [id, cell, load] of team.bodies.toSorted((a, b) => b[0] - a[0])) {
      const [x, z] = centre(cell);
      paint(pen, colour, id === AVATAR ? diamond : circle, x, z, 0.4);
      if (team.id === own) pen.stroke();
      if (load >= 0) paint(pen, map.kinds[load].colour, circle, x, z, 0.2);
      if (team.id === own && id === chosen) {
        const reach = map.sight + 0.5;
        pen.strokeRect(x - reach, z - reach, 2 * reach, 2 * reach);
      }
    }
  }
}

// The id of the member's agent that is nearest to a click, if one is near.
export function agentAt(canvas, map, frame, own, event) {
  const scale = map.rows[0].length / canvas.clientWidth;
  const distance = (cell) =>
    Math.hypot((cell % map.stride) + 0.5 - event.offsetX * scale, Math.floor(cell / map.stride) + 0.5 - event.offsetY * scale);
  const bodies = frame.teams.find((team) => team.id === own)?.bodies ?? [];
  const near = bodies.filter(([id, cell]) => id !== AVATAR && distance(cell) < 2);
  return near.sort((a, b) => distance(a[1]) - distance(b[1]))[0]?.[0];
}

// Clears the canvas, and gives a pen whose unit is one cell. A cell has whole pixels, so walls have no seams.
function fitted(canvas, width, height) {
  const room = canvas.nextElementSibling.clientWidth;
  const size = Math.min(MOST_CELL, room / width, (0.72 * innerHeight) / height);
  const pixels = Math.max(1, Math.ceil(size * devicePixelRatio));
  [canvas.width, canvas.height] = [width * pixels, height * pixels];
  [canvas.style.width, canvas.style.height] = [`${width * size}px`, `${height * size}px`];
  const pen = canvas.getContext("2d");
  pen.scale(pixels, pixels);
  return pen;
}

function drawGround(pen, rows) {
  pen.fillStyle = themeColour("--floor");
  pen.fillRect(0, 0, rows[0].length, rows.length);
  for (const [symbol, name] of Object.entries(GROUND)) {
    pen.fillStyle = themeColour(name);
    rows.forEach((row, z) => {
      for (let x = row.indexOf(symbol); x >= 0; x = row.indexOf(symbol, x + 1)) pen.fillRect(x, z, 1, 1);
    });
  }
}

function paint(pen, colour, outline, x, z, radius) {
  pen.beginPath();
  outline(pen, x, z, radius);
  pen.fillStyle = colour;
  pen.fill();
}

function circle(pen, x, z, radius) {
  pen.arc(x, z, radius, 0, 2 * Math.PI);
}

function diamond(pen, x, z, radius) {
  for (const [east, south] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) pen.lineTo(x + 1.4 * radius * east, z + 1.4 * radius * south);
  pen.closePath();
}
