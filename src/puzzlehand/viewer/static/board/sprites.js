// Paints one cell. The shapes come from puzzlehand.art, so the page knows no game.

/** A canvas of `side` pixels that shows a tile, and is clear where the floor shows through. */
function spriteOf(tile, side) {
  const layer = (shapes) => {
    const canvas = element("canvas", { width: side, height: side });
    for (const shape of shapes) paintShape(canvas.getContext("2d"), shape, side);
    return canvas;
  };
  const sprite = layer(tile.shapes);
  if (tile.decoration) {
    const pen = sprite.getContext("2d");
    pen.globalAlpha = DATA.decoration_strength;
    pen.globalCompositeOperation = "destination-over";
    pen.drawImage(layer(tile.decoration), 0, 0);
  }
  return sprite;
}

function paintShape(pen, shape, cell) {
  pen.fillStyle = shape.fill;
  if (shape.kind === "text") {
    setLettering(pen, shape.size * cell, 650);
    pen.fillText(
      shape.text,
      shape.x * cell,
      (shape.y + shape.size / 14) * cell,
      shape.width * cell,
    );
    return;
  }
  pen.beginPath();
  if (shape.kind === "polygon") {
    for (const [x, y] of shape.points) pen.lineTo(x * cell, y * cell);
    pen.closePath();
  } else {
    const [width, height] = [shape.right - shape.left, shape.bottom - shape.top];
    pen.roundRect(
      shape.left * cell,
      shape.top * cell,
      width * cell,
      height * cell,
      shape.radius * cell,
    );
  }
  pen.fill();
  if (shape.outline) {
    // An outline lies inside its shape: the clip removes the outer half of the stroke.
    pen.save();
    pen.clip();
    Object.assign(pen, { strokeStyle: shape.outline, lineWidth: 2 * shape.line * cell });
    pen.stroke();
    pen.restore();
  }
}

function setLettering(pen, size, weight) {
  const font = `${weight} ${size}px system-ui, sans-serif`;
  Object.assign(pen, { font, textAlign: "center", textBaseline: "middle" });
}
