// Which part of the map is shown, and the pointer, keys and buttons that change it. North is up.

const MAX_ZOOM = 16;
const CLOSE_UP = 3;

const camera = {
  // The whole map's centre and size, in metres.
  whole: { x: 0, z: 0, width: 1, height: 1 },
  x: 0,
  z: 0,
  zoom: 1,
  // 1 where z grows upwards, as in a game, and -1 in a world's picture.
  up: 1,
  onChange() {},

  // CSS pixels a metre.
  get scale() {
    const { clientWidth, clientHeight } = byId("map");
    return this.zoom * Math.min(clientWidth / this.whole.width, clientHeight / this.whole.height);
  },

  // Gives the function from metres to CSS pixels.
  projection() {
    const { clientWidth, clientHeight } = byId("map"), { scale } = this;
    return (x, z) => [clientWidth / 2 + (x - this.x) * scale, clientHeight / 2 - this.up * (z - this.z) * scale];
  },

  spotAt({ offsetX, offsetY }) {
    const { clientWidth, clientHeight } = byId("map");
    return { x: this.x + (offsetX - clientWidth / 2) / this.scale, z: this.z - (this.up * (offsetY - clientHeight / 2)) / this.scale };
  },

  // The whole map stays in the middle. Close up, its edge can come near there.
  moveTo({ x, z }, zoom = this.zoom) {
    const { whole } = this, within = (value, middle, size) => {
      const play = (size - size / this.zoom ** 2) / 2;
      return Math.max(middle - play, Math.min(middle + play, value));
    };
    this.zoom = Math.max(1, Math.min(MAX_ZOOM, zoom));
    this.x = within(x, whole.x, whole.width);
    this.z = within(z, whole.z, whole.height);
    byId("map").classList.toggle("zoomed", this.zoom > 1);
    this.onChange();
  },

  // `fixed` stays where it is on the screen.
  zoomBy(factor, fixed = this) {
    const part = this.zoom / Math.min(MAX_ZOOM, this.zoom * factor);
    this.moveTo({ x: fixed.x + (this.x - fixed.x) * part, z: fixed.z + (this.z - fixed.z) * part }, this.zoom * factor);
  },

  panBy(right, down) {
    this.moveTo({ x: this.x + right / this.scale, z: this.z - (this.up * down) / this.scale });
  },

  closeUp(spot) {
    this.moveTo(spot, Math.max(this.zoom, CLOSE_UP));
  },

  keepInView(spot) {
    const [x, y] = this.projection()(spot.x, spot.z), { clientWidth, clientHeight } = byId("map");
    if (x < 0 || y < 0 || x > clientWidth || y > clientHeight) this.moveTo(spot);
  },
};

// `onClick` hears of a press that was no drag. `focus` gives what the buttons zoom in on, if anything.
function setUpCamera(onClick, focus) {
  const canvas = byId("map"), STEP = 60;
  const zoomIn = () => camera.moveTo((camera.zoom === 1 && focus()) || camera, camera.zoom * 2);
  const zoomOut = () => camera.zoomBy(1 / 2), fit = () => camera.moveTo(camera.whole, 1);
  const keys = {
    "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fit,
    ArrowLeft: () => camera.panBy(-STEP, 0), ArrowRight: () => camera.panBy(STEP, 0),
    ArrowUp: () => camera.panBy(0, -STEP), ArrowDown: () => camera.panBy(0, STEP),
  };
  byId("zoom-in").onclick = zoomIn;
  byId("zoom-out").onclick = zoomOut;
  byId("zoom-fit").onclick = fit;
  new List(byId("zoom"), { item: "button", across: true });
  canvas.onkeydown = (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  };
  // A plain wheel is left to scroll the page. A pinch on a touchpad comes as Ctrl and the wheel.
  canvas.onwheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    camera.zoomBy(2 ** (-Math.max(-50, Math.min(50, event.deltaY)) / 100), camera.spotAt(event));
  };
  canvas.ondblclick = (event) => camera.zoomBy(2, camera.spotAt(event));

  let last = null, dragged = 0;
  canvas.onpointerdown = (event) => {
    [last, dragged] = [event, 0];
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId !== last?.pointerId) return;
    const right = last.clientX - event.clientX, down = last.clientY - event.clientY;
    [last, dragged] = [event, dragged + Math.hypot(right, down)];
    camera.panBy(right, down);
  });
  canvas.onlostpointercapture = () => { last = null; };
  canvas.onclick = (event) => dragged < 6 && onClick(event);
  fit();
}
