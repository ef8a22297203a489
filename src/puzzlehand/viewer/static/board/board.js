// Paints a board on a canvas: its floor, rulers and pieces, and a ring around each player.

const RULER = 0.6; // of a cell
const CHOSEN_RING = "#8b6cf0";
const LARGEST_CANVAS = 4096; // pixels a side: phones show nothing of a larger one

/**
 * A `board` has a `size`, and `cells`: a Map from "x,y" to `{x, y, tile}`.
 * On a map, it may have the id of a `chosen` level, whose icon is then ringed.
 * A `region` is the `{left, top, width, height}` of it to paint, in cells.
 */
class BoardCanvas {
  node = element("canvas", { role: "img" });
  #sprites = new WeakMap();
  #side = 0;

  constructor({ rulers }) {
    this.margin = rulers ? RULER : 0;
  }

  /** `cell` is in CSS pixels. */
  paint(board, region, cell) {
    const longest = Math.max(region.width, region.height) + this.margin;
    const density = Math.min(devicePixelRatio, LARGEST_CANVAS / (longest * cell));
    const side = Math.max(1, Math.floor(cell * density));
    if (side !== this.#side) this.#sprites = new WeakMap();
    this.#side = side;
    Object.assign(this, { board, region, cell: side / density });

    const margin = Math.round(this.margin * side);
    this.node.width = margin + region.width * side;
    this.node.height = margin + region.height * side;
    this.node.style.width = `${this.node.width / density}px`;
    this.node.setAttribute("aria-label", `A board of ${board.size.join(" by ")} cells`);
    const [pen, theme] = [this.node.getContext("2d"), DATA.themes[currentTheme()]];
    pen.translate(margin - region.left * side, margin - region.top * side);
    this.#paintFloor(pen, theme);
    if (margin) this.#paintRulers(pen, theme, density);
    const cells = [...board.cells.values()];
    for (const { x, y, tile } of cells) pen.drawImage(this.#sprite(tile), x * side, y * side);
    for (const { x, y, tile } of cells) {
      if (tile.leads_to && tile.leads_to === board.chosen) this.#paintRing(pen, x, y, CHOSEN_RING);
      else if (tile.player && !tile.cursor)
        this.#paintRing(pen, x, y, DATA.player_rings[currentTheme()]);
    }
  }

  /** The middle of a cell, in CSS pixels from the canvas's corner. */
  middleOf({ x, y }) {
    const along = (cells) => (cells + 0.5 + this.margin) * this.cell;
    return [along(x - this.region.left), along(y - this.region.top)];
  }

  /** The cell under the pointer: its `place` as "x,y", and its `tile` unless it is empty. */
  cellAt({ offsetX, offsetY }) {
    const along = (offset) => Math.floor(offset / this.cell - this.margin);
    const place = `${this.region.left + along(offsetX)},${this.region.top + along(offsetY)}`;
    return { place, tile: this.board.cells.get(place)?.tile };
  }

  #paintFloor(pen, theme) {
    const [[width, height], side] = [this.board.size, this.#side];
    const cover = (colour, ...cells) => {
      pen.fillStyle = colour;
      pen.fillRect(...cells.map((length) => length * side));
    };
    cover(theme.border, 0, 0, width, height);
    cover(theme.floor, 1, 1, width - 2, height - 2);
    for (let x = 2; x < width - 1; x++) cover(theme.grid, x, 1, 1 / side, height - 2);
    for (let y = 2; y < height - 1; y++) cover(theme.grid, 1, y, width - 2, 1 / side);
  }

  #paintRulers(pen, theme, density) {
    const [[width, height], side] = [this.board.size, this.#side];
    setLettering(pen, Math.min(side * 0.4, 13 * density), 400);
    Object.assign(pen, { fillStyle: theme.ruler, globalAlpha: 0.6 });
    for (let x = 0; x < width; x++) pen.fillText(x, (x + 0.5) * side, (-RULER / 2) * side);
    for (let y = 0; y < height; y++) pen.fillText(y, (-RULER / 2) * side, (y + 0.5) * side);
    pen.globalAlpha = 1;
  }

  #paintRing(pen, x, y, colour) {
    const side = this.#side;
    pen.beginPath();
    pen.roundRect((x - 0.03) * side, (y - 0.03) * side, 1.06 * side, 1.06 * side, 0.22 * side);
    pen.strokeStyle = colour;
    Object.assign(pen, { globalAlpha: 0.3, lineWidth: 0.24 * side }).stroke();
    Object.assign(pen, { globalAlpha: 1, lineWidth: 0.08 * side }).stroke();
  }

  #sprite(tile) {
    if (!this.#sprites.has(tile)) this.#sprites.set(tile, spriteOf(tile, this.#side));
    return this.#sprites.get(tile);
  }
}
