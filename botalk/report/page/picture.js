// What a world drew of itself, with `picture()`. There z grows downwards.

// A text that has no size of its own keeps this many CSS pixels at any zoom.
const TEXT_PIXELS = 12;

const hasPicture = () => Boolean(report.pictures?.table("frame").size);

function extentOfPictures() {
  const sizes = report.pictures.table("frame").get("size").rows.filter(Boolean);
  const [width, height] = [0, 1].map((axis) => Math.max(...sizes.map((size) => size[axis])));
  const margin = Math.max(width, height) / 50;
  return { x: width / 2, z: height / 2, width: width + margin, height: height + margin };
}

// `x` and `z` become the shape's middle, as those of every other thing on the map are.
function readShape([shape, x, z, first, second, colour, text, label, agent]) {
  const shared = { shape, x, z, colour, label, id: agent || undefined };
  if (shape === "box") return { ...shared, x: x + first / 2, z: z + second / 2, width: first, height: second };
  if (shape === "line") return { ...shared, x: (x + first) / 2, z: (z + second) / 2, ends: [[x, z], [first, second]] };
  return shape === "circle" ? { ...shared, radius: first } : { ...shared, text, size: first };
}

// From the bottom to the top.
const shapesOfSnapshot = cached((turn) => report.pictures.rows("shapes", turn).sort(([a], [b]) => a - b).map(([, row]) => readShape(row)));
const shapesAt = (turn) => shapesOfSnapshot(report.pictures.around(turn)[0]);
const textPixels = ({ size }) => (size ? size * camera.scale : TEXT_PIXELS);

// On whole pixels of the screen, so that no seam shows between two boxes that touch.
function fillBox({ pen, at }, { x, z, width, height }) {
  const snap = (pixels) => Math.round(pixels * devicePixelRatio) / devicePixelRatio;
  const [left, top] = at(x - width / 2, z - height / 2).map(snap), [right, bottom] = at(x + width / 2, z + height / 2).map(snap);
  pen.fillRect(left, top, Math.max(1, right - left), Math.max(1, bottom - top));
}

function paintPicture(brush) {
  const { pen, at, scale, colour, stroke } = brush, size = report.pictures.row("frame", "size", view.turn);
  if (!size) return;
  pen.save();
  Object.assign(pen, { fillStyle: colour("paper"), lineWidth: 2, lineCap: "round", textAlign: "center", textBaseline: "middle" });
  fillBox(brush, { x: size[0] / 2, z: size[1] / 2, width: size[0], height: size[1] });
  pen.beginPath();
  pen.rect(...at(0, 0), size[0] * scale, size[1] * scale);
  pen.clip();
  const shapes = shapesAt(view.turn);
  for (const each of shapes) {
    pen[each.shape === "line" ? "strokeStyle" : "fillStyle"] = each.colour || colour("ink");
    if (each.shape === "box") {
      fillBox(brush, each);
    } else if (each.shape === "circle") {
      disc(pen, ...at(each.x, each.z), Math.max(1, each.radius * scale));
      pen.fill();
    } else if (each.shape === "line") {
      pen.beginPath();
      for (const end of each.ends) pen.lineTo(...at(...end));
      pen.stroke();
    } else {
      pen.font = `600 ${textPixels(each)}px system-ui, sans-serif`;
      pen.fillText(each.text, ...at(each.x, each.z));
    }
  }
  pen.restore();
  const body = shapes.find(({ id }) => id === view.agent);
  if (!body) return;
  const radius = body.radius ?? Math.hypot(body.width ?? 0, body.height ?? 0) / 2;
  disc(pen, ...at(body.x, body.z), Math.max(6, radius * scale) + 3);
  stroke("chosen", 2);
}

// In CSS pixels, and 0 inside it.
function distanceToShape(each, spot) {
  const right = spot.x - each.x, down = spot.z - each.z, { scale } = camera;
  if (each.shape === "circle") return Math.max(0, Math.hypot(right, down) - each.radius) * scale;
  if (each.shape === "line") {
    const [halfX, halfZ] = [each.ends[1][0] - each.x, each.ends[1][1] - each.z];
    const along = Math.max(-1, Math.min(1, (right * halfX + down * halfZ) / (halfX ** 2 + halfZ ** 2 || 1)));
    return Math.max(0, Math.hypot(right - along * halfX, down - along * halfZ) * scale - 2);
  }
  const height = each.height ?? textPixels(each) / scale, width = each.width ?? 0.6 * height * each.text.length;
  return Math.hypot(Math.max(0, Math.abs(right) - width / 2), Math.max(0, Math.abs(down) - height / 2)) * scale;
}

// The top one of those under the pointer, or else the nearest within reach.
function shapeNear(event, shapes, reach) {
  const spot = camera.spotAt(event);
  let found, least = reach;
  for (const each of shapes) {
    const away = distanceToShape(each, spot);
    if (away <= least) [found, least] = [each, away];
  }
  return found;
}

function describeShape({ id, label }) {
  const agent = lives.has(id) && `${kindName(lives.get(id).kind)}#${id}`;
  return [agent, label].filter(Boolean).join(" · ");
}

// Under the map: the figures of the moment, and the picture's turn if that is an earlier one.
function pictureLegend() {
  const [turn] = report.pictures.around(view.turn);
  const figures = report.figureNames.slice(0, 8).map((name) => [name, report.figures.row("figures", name, view.turn)]);
  return [
    ...figures.filter(([, value]) => value !== null).map(([name, value]) => make("span", `${name}: `, make("b", precise(value)))),
    ...(turn === view.turn ? [] : [faint(`as in ${when(turn)}`)]),
  ];
}
