// The entities of a match: where they were at any turn, what player 1 knew of them, and how they look.

const SUPPLIES = ["Food", "Wood", "Stone", "Metal", "treasure"];
const isUnit = ({ shape }) => shape === "soldier" || shape === "civilian";
const isBuilding = ({ shape }) => shape === "building" || shape === "field";
// "units/athen/infantry_spearman_b" is an infantry spearman b, but "gaia/ore/temperate_large" needs its "ore".
const shortName = ({ name }) => name.split("/").slice(name.startsWith("gaia/") ? 1 : -1).join(" ").replaceAll("_", " ");

function readThing(key, [type, owner, x, z, vision, health, unfinished, activity]) {
  const [name, shape, radius] = report.ground.types[type];
  return { id: Number(key), name, shape, radius, owner, x, z, vision, health, unfinished, activity };
}

// Between two snapshots, things glide in a straight line.
const thingsAt = cached((turn) => {
  const [before, after] = report.board.around(turn);
  // A test may make its scene late.
  if (turn < before) return [];
  const part = after > before ? (turn - before) / (after - before) : 0;
  return report.board.rows("things", before).map(([key, row]) => {
    const thing = readThing(key, row), next = thing.owner && report.board.row("things", key, after);
    if (!next) return thing;
    const { x, z } = readThing(key, next);
    return { ...thing, x: thing.x + (x - thing.x) * part, z: thing.z + (z - thing.z) * part };
  });
});

// Undefined if there is no game, or no such entity on the map at that turn.
const thingAt = (id, turn) => report.board && thingsAt(turn).find((thing) => thing.id === id);

// What it is, wherever it is and even if it is gone. Undefined for what was never on the map.
function typeName(id) {
  const first = report.board?.table("things").get(String(id))?.rows[0];
  return first && shortName(readThing(id, first));
}

// Player 1's own, the units in its sight, and buildings and supplies as it last saw them.
function knownAt(turn) {
  const things = thingsAt(turn), ours = things.filter(({ owner }) => owner === 1);
  const inSight = ({ x, z }) => ours.some((own) => Math.hypot(own.x - x, own.z - z) <= own.vision);
  const remembered = report.board.rows("seen", turn).map(([key, row]) => readThing(key, row))
    .filter(({ id }) => !ours.some((own) => own.id === id))
    .map((thing) => ({ ...thing, isMemory: !inSight(thing) }));
  return [...remembered, ...things.filter((thing) => thing.owner === 1 || (isUnit(thing) && inSight(thing)))];
}

function paintThing({ pen, colour, at, scale }, thing) {
  const { shape, owner, health, unfinished } = thing, [x, y] = at(thing.x, thing.z);
  const tint = SUPPLIES.includes(shape) ? shape.toLowerCase() : owner ? playerOf(owner).colour : "nature";
  let half = (shape === "Wood" ? 2.2 : 3) * camera.zoom ** 0.45;
  Object.assign(pen, { fillStyle: colour(tint), strokeStyle: colour("outline"), lineWidth: 1 });
  pen.globalAlpha = (thing.isMemory ? 0.6 : 1) * (unfinished || shape === "field" ? 0.25 : isBuilding(thing) ? 0.65 : 1);
  pen.beginPath();
  if (isBuilding(thing)) {
    half = Math.max(3.5, thing.radius * scale * 0.7);
    pen.roundRect(x - half, y - half, 2 * half, 2 * half, 1.5);
  } else if (shape === "soldier") {
    for (const [right, down] of [[0, -1.6], [1.45, 1.1], [-1.45, 1.1]]) pen.lineTo(x + right * half, y + down * half);
    pen.closePath();
  } else {
    disc(pen, x, y, half);
  }
  pen.fill();
  if (owner) pen.stroke();
  pen.globalAlpha = 1;
  if (health < 100 && !unfinished) {
    pen.fillStyle = colour(health < 40 ? "mark-orange" : "mark-green");
    pen.fillRect(x - half, y - half - 6, (2 * half * health) / 100, 2);
  }
}

function paintThings(brush, things) {
  const height = (thing) => (!thing.owner ? 0 : isBuilding(thing) ? 1 : 2);
  for (const thing of [...things].sort((a, b) => height(a) - height(b))) paintThing(brush, thing);
}
