// What agents drew with `!Draw`.

function readMark([, shape, colour, x, z, radius, toX, toZ, text]) {
  return { shape, tint: colour ? `mark-${colour.toLowerCase()}` : "chosen", x, z, radius, toX, toZ, text };
}

// The part of the plane that holds every mark of a run, with a margin.
function extentOfDrawings() {
  let left = Infinity, right = -Infinity, bottom = Infinity, top = -Infinity;
  for (const { rows } of report.drawings.table("marks").values()) {
    for (const { shape, x, z, radius, toX, toZ } of rows.flatMap((marks) => marks ?? []).map(readMark)) {
      const [otherX, otherZ] = shape === "Line" ? [toX, toZ] : [x, z];
      [left, right] = [Math.min(left, x - radius, otherX), Math.max(right, x + radius, otherX)];
      [bottom, top] = [Math.min(bottom, z - radius, otherZ), Math.max(top, z + radius, otherZ)];
    }
  }
  const margin = Math.max(right - left, top - bottom) / 4 || 100;
  return { x: (left + right) / 2, z: (bottom + top) / 2, width: right - left + margin, height: top - bottom + margin };
}

// Each with the id of its agent.
function marksAt(turn) {
  return report.drawings.rows("marks", turn).flatMap(([key, marks]) => marks.map((row) => ({ ...readMark(row), id: Number(key) })));
}

// The chosen agent's are bolder, and texts go on top.
function paintDrawings({ pen, at, scale, stroke, write }) {
  const marks = marksAt(view.turn).sort((a, b) => (a.shape === "Text") - (b.shape === "Text"));
  for (const { id, shape, tint, x, z, radius, toX, toZ, text } of marks) {
    pen.beginPath();
    if (shape === "Circle") disc(pen, ...at(x, z), Math.max(2, radius * scale));
    if (shape === "Line") for (const end of [at(x, z), at(toX, toZ)]) pen.lineTo(...end);
    if (shape === "Text") write(text, ...at(x, z), tint);
    else stroke(tint, id === view.agent ? 3 : 1.5);
  }
}
