// Which part of a board to show.

function wholeOf({ size: [width, height] }) {
  return { left: 0, top: 0, width, height };
}

/** The least region that holds `earlier` and all but decoration, with a cell of floor around. */
function whatMatters(board, earlier) {
  const cells = [...board.cells.values()].filter(({ tile }) => tile.shapes.length);
  if (!cells.length) return earlier ?? wholeOf(board);
  const span = (axis, size, start, length) => {
    let [low, high] = earlier ? [start, start + length - 1] : [size, 0];
    for (const { [axis]: at } of cells) {
      low = Math.min(low, at, Math.max(1, at - 1));
      high = Math.max(high, at, Math.min(size - 2, at + 1));
    }
    return [low, high - low + 1];
  };
  const [left, width] = span("x", board.size[0], earlier?.left, earlier?.width);
  const [top, height] = span("y", board.size[1], earlier?.top, earlier?.height);
  return { left, top, width, height };
}

/** Crops the frames of a replay. It only grows during a visit, so that the board does not jump. */
class Crop {
  #id = null;
  #region = null;

  /** Null for a frame that has no board. */
  of({ outline, visit, board, doubt }) {
    if (doubt) return null;
    const id = JSON.stringify([outline.run_id, outline.edition, visit.first]);
    this.#region = whatMatters(board, this.#id === id ? this.#region : null);
    this.#id = id;
    return this.#region;
  }
}
