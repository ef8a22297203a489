// Paints a board. The shapes come from puzzlehand.art, so the page knows no game.

const LARGEST_CELL = 84;
const RULER = 0.6; // of a cell

function currentTheme() {
  return document.documentElement.dataset.theme;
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

class BoardCanvas {
  node = element("canvas", { role: "img", onmousemove: (event) => this.#describe(event) });
  #board = null;
  #cell = 1;
  #sprites = new WeakMap();

  /** `board` has `size` and `cells`, a Map from "x,y" to `{x, y, tile}`. */
  paint(board, room) {
    const [width, height] = board.size;
    const density = window.devicePixelRatio;
    const fitting = Math.min(room.width / (width + RULER), room.height / (height + RULER));
    const cell = Math.floor(clamp(fitting, 2, LARGEST_CELL) * density);
    if (cell !== this.#cell) this.#sprites = new WeakMap();
    [this.#board, this.#cell] = [board, cell];

    const margin = Math.round(RULER * cell);
    Object.assign(this.node, { width: margin + width * cell, height: margin + height * cell });
    this.node.style.width = `${this.node.width / density}px`;
    this.node.setAttribute("aria-label", `A board of ${width} by ${height} cells`);
    const pen = this.node.getContext("2d");
    pen.translate(margin, margin);
    this.#paintFloor(pen, DATA.themes[currentTheme()]);
    for (const { x, y, tile } of board.cells.values()) {
      pen.drawImage(this.#sprite(tile), x * cell, y * cell);
    }
  }

  #paintFloor(pen, theme) {
    const [[width, height], cell] = [this.#board.size, this.#cell];
    const cover = (colour, ...cells) => {
      pen.fillStyle = colour;
      pen.fillRect(...cells.map((length) => length * cell));
    };
    cover(theme.border, 0, 0, width, height);
    cover(theme.floor, 1, 1, width - 2, height - 2);
    for (let x = 2; x < width - 1; x++) cover(theme.grid, x, 1, 1 / cell, height - 2);
    for (let y = 2; y < height - 1; y++) cover(theme.grid, 1, y, width - 2, 1 / cell);

    setLettering(pen, Math.min(cell * 0.4, 13 * window.devicePixelRatio), 400);
    Object.assign(pen, { fillStyle: theme.ruler, globalAlpha: 0.6 });
    for (let x = 0; x < width; x++) pen.fillText(x, (x + 0.5) * cell, (-RULER / 2) * cell);
    for (let y = 0; y < height; y++) pen.fillText(y, (-RULER / 2) * cell, (y + 0.5) * cell);
    pen.globalAlpha = 1;
  }

  #sprite(tile) {
    if (!this.#sprites.has(tile)) {
      const sprite = element("canvas", { width: this.#cell, height: this.#cell });
      for (const shape of tile.shapes) paintShape(sprite.getContext("2d"), shape, this.#cell);
      this.#sprites.set(tile, sprite);
    }
    return this.#sprites.get(tile);
  }

  #describe({ offsetX, offsetY }) {
    const along = (offset) => Math.floor((offset * window.devicePixelRatio) / this.#cell - RULER);
    const place = `${along(offsetX)},${along(offsetY)}`;
    const names = this.#board?.cells.get(place)?.tile.names ?? ["empty"];
    this.node.title = `${place}: ${names.join(", ")}`;
  }
}
