// The room that a board stands in. It fits the board, or zooms and keeps the player in sight.

const LARGEST_CELL = 96;
const SMALLEST_READABLE_CELL = 18;
const ZOOMED_CELL = 28;
const ZOOM_STEP = 1.35;

class Stage {
  #canvas;
  #notice = element("p.empty");
  #shown = null;
  #playerSpot = "";
  /** A cell's size that the user chose, 0 for the whole board, or null to leave it to the stage. */
  #zoom = null;

  /**
   * With `filling`, the board is as large as fits. `onIcon` is told the id of the level whose icon
   * was clicked on a map.
   */
  constructor(signal, { filling = false, rulers = !filling, onIcon = null } = {}) {
    this.filling = filling;
    this.#canvas = new BoardCanvas({ rulers });
    const canvas = this.#canvas.node;
    canvas.onpointermove = (event) => {
      const { place, tile } = this.#canvas.cellAt(event);
      canvas.title = `${place}: ${(tile?.names ?? ["empty"]).join(", ")}`;
      canvas.style.cursor = onIcon && tile?.leads_to ? "pointer" : "";
    };
    canvas.onclick = (event) => {
      const level = this.#canvas.cellAt(event).tile?.leads_to;
      if (level) onIcon?.(level);
    };
    this.node = element("div.stage", {}, element("div.scroll", {}, canvas, this.#notice));
    const resizing = new ResizeObserver(() => this.#paint());
    resizing.observe(this.node);
    signal.addEventListener("abort", () => resizing.disconnect());
    addEventListener("themechange", () => this.#paint(), { signal });
  }

  show({ board, doubt }, region = doubt ? null : wholeOf(board)) {
    this.#shown = doubt ? null : { board, region };
    [this.#canvas.node.hidden, this.#notice.hidden] = [!!doubt, !doubt];
    update(this.#notice, doubt && `No board to show: ${doubt}`);
    this.#paint();
  }

  zoomButtons() {
    const zoomTo = (cell) => {
      this.#zoom = cell;
      this.#paint();
    };
    const by = (factor) => () => this.#shown && zoomTo(this.#canvas.cell * factor);
    return element(
      "span.zoom",
      { role: "group", "aria-label": "Zoom" },
      button("zoom-out", "−", "Zoom out", by(1 / ZOOM_STEP)),
      button("zoom-fit", "Fit", "Show the whole board", () => zoomTo(0)),
      button("zoom-in", "+", "Zoom in", by(ZOOM_STEP)),
    );
  }

  #paint() {
    const { clientWidth: width, clientHeight: height } = this.node;
    if (!this.#shown || !width || !height) return;
    const [{ board, region }, { margin }] = [this.#shown, this.#canvas];
    const fitting = Math.min(
      (width - 1) / (region.width + margin),
      (height - 1) / (region.height + margin),
    );
    this.#canvas.paint(board, region, this.filling ? fitting : this.#cell(fitting));
    const player = [...board.cells.values()].find(({ tile }) => tile.player);
    const spot = player && this.#canvas.middleOf(player);
    // While the player stands still, the user may look elsewhere.
    if (spot && `${spot}` !== this.#playerSpot) this.#keepInSight(...spot);
    this.#playerSpot = `${spot}`;
  }

  #cell(fitting) {
    const wanted = this.#zoom ?? (fitting < SMALLEST_READABLE_CELL ? ZOOMED_CELL : 0);
    return Math.min(LARGEST_CELL, Math.max(fitting, wanted));
  }

  #keepInSight(x, y) {
    const scroll = this.node.firstChild;
    const within = (start, length, at) =>
      Math.abs(at - start - length / 2) < 0.3 * length ? start : at - length / 2;
    scroll.scrollLeft = within(scroll.scrollLeft, scroll.clientWidth, x);
    scroll.scrollTop = within(scroll.scrollTop, scroll.clientHeight, y);
  }
}
