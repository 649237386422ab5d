// Land, water and fog. The fog is worked out here, from where player 1's entities stood and how far they saw.

const FOG_CELLS = 160;
const GROUND_PIXELS = 1600;

const groundImage = cached((land, shore, sea) => {
  const { water } = report.ground, pen = layer(GROUND_PIXELS), cell = GROUND_PIXELS / water.length;
  pen.fillStyle = land;
  pen.fillRect(0, 0, GROUND_PIXELS, GROUND_PIXELS);
  for (const [colour, reach] of [[shore, 1.2], [sea, 0.75]]) {
    pen.fillStyle = colour;
    water.forEach((column, x) => [...column].forEach((wet, z) => {
      if (wet !== "1") return;
      disc(pen, (x + 0.5) * cell, GROUND_PIXELS - (z + 0.5) * cell, cell * reach);
      pen.fill();
    }));
  }
  return pen.canvas;
});

// For each cell, the turn in which it was first seen.
const firstSeen = cached(() => {
  const seen = new Float32Array(FOG_CELLS ** 2).fill(Infinity), scale = FOG_CELLS / report.ground.size;
  for (const { turns, rows } of report.board.table("things").values()) {
    let last;
    rows.forEach((row, index) => {
      const thing = row && readThing(null, row);
      if (thing?.owner !== 1) return;
      const x = thing.x * scale, y = FOG_CELLS - thing.z * scale, reach = thing.vision * scale;
      if (last === (last = `${x | 0} ${y | 0} ${reach}`)) return;
      for (let j = Math.max(0, Math.ceil(y - reach)); j < Math.min(FOG_CELLS, y + reach); j++) {
        const half = Math.sqrt(Math.max(0, reach ** 2 - (j - y) ** 2));
        for (let i = Math.max(0, Math.ceil(x - half)); i < Math.min(FOG_CELLS, x + half); i++) {
          if (turns[index] < seen[j * FOG_CELLS + i]) seen[j * FOG_CELLS + i] = turns[index];
        }
      }
    });
  }
  return seen;
});

// What has never been seen is hidden, what has been is dim, and what is in sight is clear.
const fogImage = cached((turn, colour) => {
  const pen = layer(FOG_CELLS), image = pen.createImageData(FOG_CELLS, FOG_CELLS), scale = FOG_CELLS / report.ground.size;
  firstSeen().forEach((first, cell) => { image.data[cell * 4 + 3] = first <= turn ? 85 : 255; });
  pen.putImageData(image, 0, 0);
  Object.assign(pen, { globalCompositeOperation: "source-in", fillStyle: colour }).fillRect(0, 0, FOG_CELLS, FOG_CELLS);
  pen.globalCompositeOperation = "destination-out";
  for (const { x, z, vision } of thingsAt(turn).filter(({ owner }) => owner === 1)) {
    disc(pen, x * scale, FOG_CELLS - z * scale, vision * scale);
    pen.fill();
  }
  return pen.canvas;
});

function paintGround({ pen, colour, at, scale }, isFoggy) {
  const { size, circular } = report.ground, corner = at(0, size), side = size * scale;
  pen.save();
  if (circular) {
    disc(pen, ...at(size / 2, size / 2), side / 2);
    pen.clip();
  }
  pen.drawImage(groundImage(colour("land"), colour("shore"), colour("water")), ...corner, side, side);
  if (isFoggy) pen.drawImage(fogImage(view.turn, colour("fog")), ...corner, side, side);
  pen.restore();
}

// In place of ground, for a run: lines at round coordinates, with their numbers.
function paintGrid({ pen, colour, at, scale }) {
  const { clientWidth, clientHeight } = pen.canvas, step = roundCeiling(60 / scale);
  const corner = camera.spotAt({ offsetX: 0, offsetY: clientHeight });
  Object.assign(pen, { strokeStyle: colour("rule"), fillStyle: colour("faint"), lineWidth: 1 });
  pen.save();
  pen.font = "11px system-ui, sans-serif";
  for (let i = 0; i < Math.max(clientWidth, clientHeight) / 60; i++) {
    const [x, z] = [corner.x, corner.z].map((least) => (Math.ceil(least / step) + i) * step), [left, top] = at(x, z);
    pen.strokeRect(left, -1, clientWidth * 2, clientHeight + 2);
    pen.strokeRect(-1, top, clientWidth + 2, clientHeight * 2);
    pen.fillText(`x ${Number(x.toPrecision(6))}`, left + 3, clientHeight - 4);
    if (top < clientHeight - 20) pen.fillText(`z ${Number(z.toPrecision(6))}`, 3, top - 3);
  }
  pen.restore();
}
