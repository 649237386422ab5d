// The map. The fog is worked out here, from where player 1's entities stood and how far they saw.

const FOG_CELLS = 160;

function layer(size) {
  return Object.assign(document.createElement("canvas"), { width: size, height: size }).getContext("2d");
}

function disc(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function paintGround(pixels) {
  const { water, circular } = report.ground;
  const pen = layer(pixels), cell = pixels / water.length;
  if (circular) {
    disc(pen, pixels / 2, pixels / 2, pixels / 2);
    pen.clip();
  }
  pen.fillStyle = "#5b5940";
  pen.fillRect(0, 0, pixels, pixels);
  for (const [colour, reach] of [["#7d7753", 1.1], ["#2f6f94", 0.72]]) {
    pen.fillStyle = colour;
    water.forEach((column, x) => column.forEach((wet, z) => {
      if (!wet) return;
      disc(pen, (x + 0.5) * cell, pixels - (z + 0.5) * cell, cell * reach);
      pen.fill();
    }));
  }
  return pen.canvas;
}

// For each cell, the turn in which it was first seen.
function firstSeen() {
  const seen = new Float32Array(FOG_CELLS ** 2).fill(Infinity), scale = FOG_CELLS / report.ground.size;
  for (const { turns, rows } of report.board.table("things").values()) {
    let last = -1;
    rows.forEach((row, index) => {
      if (row?.[1] !== 1) return;
      const x = row[2] * scale, y = FOG_CELLS - row[3] * scale, reach = row[4] * scale;
      const stand = `${x | 0} ${y | 0} ${reach}`;
      if (stand === last) return;
      last = stand;
      for (let j = Math.max(0, Math.ceil(y - reach)); j < Math.min(FOG_CELLS, y + reach); j++) {
        const half = Math.sqrt(Math.max(0, reach ** 2 - (j - y) ** 2));
        for (let i = Math.max(0, Math.ceil(x - half)); i < Math.min(FOG_CELLS, x + half); i++) {
          if (turns[index] < seen[j * FOG_CELLS + i]) seen[j * FOG_CELLS + i] = turns[index];
        }
      }
    });
  }
  return seen;
}

// Between two snapshots, things glide in a straight line.
function thingsAt(turn) {
  const [before, after] = report.board.around(turn);
  const part = after > before ? (turn - before) / (after - before) : 0;
  return report.board.rows("things", before).map(({ key, row }) => {
    const [type, owner, x, z, vision, health, unfinished] = row;
    const [name, shape, radius] = report.ground.types[type];
    const next = (owner && report.board.row("things", key, after)) || row;
    const place = { x: x + (next[2] - x) * part, z: z + (next[3] - z) * part };
    return { id: Number(key), name, shape, radius, owner, vision, health, unfinished, ...place };
  });
}

function paintThing(pen, { shape, radius, owner, health, unfinished, px, py }, scale) {
  pen.fillStyle = COLOURS[shape] ?? COLOURS[owner] ?? "#b8a98a";
  pen.strokeStyle = "#10141b";
  pen.lineWidth = 1.5;
  let half = shape === "Wood" ? 5 : 6.5;
  pen.beginPath();
  if (shape === "building" || shape === "field") {
    half = Math.max(7, radius * scale * 0.7);
    pen.globalAlpha = unfinished || shape === "field" ? 0.4 : 0.9;
    pen.roundRect(px - half, py - half, 2 * half, 2 * half, 3);
  } else if (shape === "soldier") {
    for (const [dx, dy] of [[0, -10], [9, 7], [-9, 7]]) pen.lineTo(px + dx, py + dy);
    pen.closePath();
  } else {
    disc(pen, px, py, half);
  }
  pen.fill();
  if (owner) pen.stroke();
  pen.globalAlpha = 1;
  if (health < 100 && !unfinished) {
    pen.fillStyle = health < 40 ? "#ffd166" : "#8be0a8";
    pen.fillRect(px - half, py - half - 8, (2 * half * health) / 100, 3);
  }
}

function paintFog(fog, seen, ours) {
  const image = fog.createImageData(FOG_CELLS, FOG_CELLS), scale = FOG_CELLS / report.ground.size;
  seen.forEach((turn, cell) => image.data.set([10, 13, 20, turn <= view.turn ? 105 : 225], cell * 4));
  fog.putImageData(image, 0, 0);
  fog.globalCompositeOperation = "destination-out";
  for (const { x, z, vision } of ours) {
    disc(fog, x * scale, FOG_CELLS - z * scale, vision * scale);
    fog.fill();
  }
}

function setUpMap() {
  const canvas = byId("map"), pen = canvas.getContext("2d"), pixels = canvas.width;
  const scale = pixels / report.ground.size;
  const ground = paintGround(pixels), seen = firstSeen(), fog = layer(FOG_CELLS);
  const height = ({ shape, owner }) => (!owner ? 0 : shape === "building" || shape === "field" ? 1 : 2);
  let things = [];

  function paint() {
    things = thingsAt(view.turn).sort((a, b) => height(a) - height(b));
    const ours = things.filter(({ owner }) => owner === 1), foggy = byId("fog").checked;
    const inSight = ({ x, z }) => ours.some((own) => Math.hypot(own.x - x, own.z - z) <= own.vision);
    if (foggy) things = things.filter((thing) => thing.owner < 2 || height(thing) < 2 || inSight(thing));
    pen.clearRect(0, 0, pixels, pixels);
    pen.drawImage(ground, 0, 0);
    for (const thing of things) {
      paintThing(pen, Object.assign(thing, { px: thing.x * scale, py: pixels - thing.z * scale }), scale);
    }
    if (foggy) {
      paintFog(fog, seen, ours);
      pen.drawImage(fog.canvas, 0, 0, pixels, pixels);
    }
    const chosen = things.find(({ id }) => id === view.agent);
    if (!chosen) return;
    for (const [radius, width] of [[17, 4], [chosen.vision * scale, 1.5]]) {
      Object.assign(pen, { strokeStyle: "#f2c14e", lineWidth: width });
      disc(pen, chosen.px, chosen.py, radius);
      pen.stroke();
    }
  }

  function nearest(event, candidates) {
    const ratio = pixels / canvas.clientWidth;
    const away = ({ px, py }) => Math.hypot(px - event.offsetX * ratio, py - event.offsetY * ratio);
    return candidates.filter((thing) => away(thing) < 30).sort((a, b) => away(a) - away(b))[0];
  }

  canvas.onclick = (event) => {
    const thing = nearest(event, things.filter(({ owner }) => owner === 1));
    if (thing) show({ agent: thing.id });
  };
  canvas.onmousemove = (event) => {
    const thing = nearest(event, things);
    canvas.title = thing ? `${thing.name} #${thing.id} at ${figure(thing.x)}, ${figure(thing.z)}` : "";
  };
  byId("fog").onchange = paint;
  byId("map-legend").append(
    ...report.result.players.map(({ name }, index) => swatch(COLOURS[index + 1], name)),
    ...["Food", "Wood", "Stone", "Metal", "treasure"].map((name) => swatch(COLOURS[name], name.toLowerCase())),
    make("span", "▲ soldier"),
  );
  view.listeners.push(paint);
}
