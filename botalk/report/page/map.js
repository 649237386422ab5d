// The map: it puts the painters together, rings the chosen entity and the fights, and answers the pointer.

// How near the pointer must be, in CSS pixels.
const REACH = 14;
// A fight's enemy is within this many metres of it.
const LONGEST_SHOT = 100;

function paintFights({ pen, at, scale, stroke, write }, things, isFoggy) {
  for (const { path, players } of report.fights.rows.filter(({ turn, end }) => turn <= view.turn && view.turn <= end)) {
    const { x, z } = path[lastUpTo(path, view.turn)], [left, top] = at(x, z), radius = Math.max(16, 30 * scale);
    disc(pen, left, top, radius);
    stroke("fight", 2, [6, 5]);
    const isSeen = things.some((each) => isEnemy(each.owner) && !each.isMemory && Math.hypot(each.x - x, each.z - z) <= LONGEST_SHOT);
    const hidden = players.includes(1) ? "fight: enemy out of sight" : "fight: out of sight";
    write(isFoggy && !isSeen ? hidden : "fight", left, top - radius - 5, "fight");
  }
}

// An arrow for each of its current orders. The last one has the order's name.
function paintRoute({ pen, at, stroke, write }, body, things) {
  let [x, y] = at(body.x, body.z), label;
  for (const { name, aim } of currentOrders()) {
    const target = Array.isArray(aim) ? { x: aim[0], z: aim[1] } : things.find(({ id }) => id === aim);
    if (!target) continue;
    const [toX, toY] = at(target.x, target.z), heading = Math.atan2(toY - y, toX - x);
    pen.beginPath();
    for (const [from, length] of [[0, Math.hypot(toX - x, toY - y)], [0.45, 9], [-0.45, 9]]) {
      pen.moveTo(toX - length * Math.cos(heading + from), toY - length * Math.sin(heading + from));
      pen.lineTo(toX, toY);
    }
    stroke("chosen", 2);
    [x, y, label] = [toX, toY, [name, toX, toY + (toY > y ? 22 : -14)]];
  }
  if (label) write(...label, "chosen");
}

function paintChosen(brush, body, things) {
  const { pen, at, scale, stroke, colour } = brush;
  disc(pen, ...at(body.x, body.z), body.vision * scale);
  Object.assign(pen, { strokeStyle: colour("chosen"), lineWidth: 0.5 }).stroke();
  paintRoute(brush, body, things);
  disc(pen, ...at(body.x, body.z), Math.max(8 * camera.zoom ** 0.35, isBuilding(body) ? body.radius * scale : 0));
  stroke("chosen", 2);
}

const teamLegend = ([team, members]) => make("span.legend.team", make("b", `Team ${team}`), members.map((each) => playerSwatch(each)));

function mapLegend() {
  if (!report.board) return [make("span", "What agents drew with !Draw. Click a mark for its agent.")];
  return [
    ...(hasTeams() ? [...report.teams].map(teamLegend) : report.players.map((each) => playerSwatch(each))),
    make("span", "■ building"), make("span", "▲ soldier"), make("span", "● civilian"), swatch("chosen", "◎➝", "chosen, and its order"),
    ...SUPPLIES.map((name) => swatch(name.toLowerCase(), "●", name.toLowerCase())),
  ];
}

function describeThing(thing) {
  const agent = lives.has(thing.id) && (thing.owner ?? 1) === 1 && `${kindName(lives.get(thing.id).kind)}#${thing.id}`;
  const name = thing.name && (agent ? shortName(thing) : `${shortName(thing)} #${thing.id}`);
  const place = `at ${figure(Math.round(thing.x))}, ${figure(Math.round(thing.z))}`;
  const whose = thing.owner > 1 && hasTeams() && `${isEnemy(thing.owner) ? "enemy" : "ally"} ${playerOf(thing.owner).label}`;
  return [agent, name, whose, thing.activity?.toLowerCase(), place, thing.isMemory && "as last seen"].filter(Boolean).join(" · ");
}

function setUpMap() {
  byId("field").hidden = !report.board && !hasPicture() && !report.drawings.table("marks").size;
  if (byId("field").hidden) return;
  const canvas = byId("map"), size = report.ground?.size;
  let things = [];
  const shapes = () => (hasPicture() ? shapesAt(view.turn) : []);
  const chosen = () => [...shapes(), ...things].find(({ id }) => id === view.agent);

  function paint() {
    const brush = newBrush(canvas), isFoggy = byId("fog").checked;
    things = !report.board ? marksAt(view.turn) : isFoggy ? knownAt(view.turn) : thingsAt(view.turn);
    if (report.board) {
      paintGround(brush, isFoggy);
      paintThings(brush, things);
      paintFights(brush, things, isFoggy);
      if (chosen()) paintChosen(brush, chosen(), things);
    } else if (hasPicture()) {
      paintPicture(brush);
    } else {
      paintGrid(brush);
    }
    paintDrawings(brush);
  }

  function nearest({ offsetX, offsetY }, candidates) {
    const at = camera.projection(), { scale } = camera;
    const away = (thing) => {
      const [x, y] = at(thing.x, thing.z);
      return Math.hypot(x - offsetX, y - offsetY);
    };
    return candidates.filter((thing) => away(thing) < Math.max(REACH, thing.radius * scale)).sort((a, b) => away(a) - away(b))[0];
  }

  function point(event) {
    const shape = shapeNear(event, shapes().filter(describeShape), REACH / 3), thing = nearest(event, things);
    byId("pointed").textContent = shape ? describeShape(shape) : thing ? describeThing(thing) : "";
  }

  function pick(event) {
    const body = shapeNear(event, shapes().filter(({ id }) => lives.has(id)), REACH);
    const thing = body ?? nearest(event, things.filter(({ owner = 1 }) => owner === 1));
    if (thing) choose(thing.id);
    point(event);
  }

  camera.whole = report.board ? { x: size / 2, z: size / 2, width: size, height: size } : hasPicture() ? extentOfPictures() : extentOfDrawings();
  camera.up = hasPicture() ? -1 : 1;
  byId("field").classList.toggle("landscape", hasPicture() && camera.whole.width > 1.2 * camera.whole.height);
  setUpCamera(pick, chosen);
  camera.onChange = byId("fog").onchange = matchMedia("(prefers-color-scheme: dark)").onchange = paint;
  new ResizeObserver(paint).observe(canvas);
  canvas.addEventListener("pointermove", point);
  canvas.onmouseleave = () => byId("pointed").replaceChildren();
  byId("fog-label").hidden = !report.board;
  if (hasPicture()) view.listeners.push(() => byId("map-legend").replaceChildren(...pictureLegend()));
  else byId("map-legend").append(...mapLegend());
  const follow = cached(() => chosen() && camera.keepInView(chosen()));
  view.listeners.push(paint, () => follow(view.agent));
}
