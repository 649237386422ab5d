// What all the painters of the map share: a canvas's pen, the theme's colours, and the camera's projection.

function layer(size) {
  return Object.assign(document.createElement("canvas"), { width: size, height: size }).getContext("2d");
}

function disc(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

// Clears the canvas, for one painting. The pen works in CSS pixels, and `at` gives those for metres.
function newBrush(canvas) {
  const pen = canvas.getContext("2d"), style = getComputedStyle(canvas), colours = {};
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, { font: "600 12px system-ui, sans-serif", lineJoin: "round" });
  const colour = (name) => (colours[name] ??= style.getPropertyValue(`--${name}`));

  // Strokes the pen's path with a rim, so that it shows on any ground.
  function stroke(name, lineWidth, dashes = []) {
    pen.setLineDash(dashes);
    Object.assign(pen, { strokeStyle: colour("outline"), lineWidth: lineWidth + 1.5 }).stroke();
    Object.assign(pen, { strokeStyle: colour(name), lineWidth }).stroke();
    pen.setLineDash([]);
  }

  function write(text, x, y, name) {
    Object.assign(pen, { textAlign: "center", strokeStyle: colour("outline"), lineWidth: 3, fillStyle: colour(name) });
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }

  return { pen, colour, stroke, write, at: camera.projection(), scale: camera.scale };
}
