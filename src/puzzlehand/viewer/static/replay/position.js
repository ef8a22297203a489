// A place in one run. Frames are fetched in chunks when needed, so a run may be of any length.

const CHUNKS_KEPT = 40;

class Position {
  outline = null;
  frame = 0;
  /** The number of a call that was chosen. If null, the current call is the frame's. */
  call = null;
  #chunks = new Map();
  #exchange = null;

  constructor(runId) {
    this.runId = runId;
  }

  get lastFrame() {
    return this.outline.frame_count - 1;
  }

  get visit() {
    return this.outline.visits.findLast((visit) => visit.first <= this.frame);
  }

  /** Returns whether the run has changed. */
  async refresh() {
    const [before, outline] = [this.outline, await source.outline(this.runId)];
    if (before?.edition === outline.edition && before.lines === outline.lines) {
      if (before.damage === outline.damage) return false;
    }
    // A journal only grows, but the calls listed in its last chunks may have.
    const settled = before?.edition === outline.edition ? chunkOf(before.frame_count) - 1 : 0;
    for (const number of this.#chunks.keys()) if (number >= settled) this.#chunks.delete(number);
    this.outline = outline;
    this.frame = clamp(this.frame, 0, this.lastFrame);
    return true;
  }

  goTo(frame, call = null) {
    [this.frame, this.call] = [clamp(frame, 0, this.lastFrame), call];
  }

  /** All that there is to show of the current frame: its `sceneAt`, and the call that made it. */
  async moment() {
    const { frame, call, outline, visit } = this;
    const scene = await this.sceneAt(frame);
    const { calls, first_call: first } = scene.chunk;
    const current = call ?? first + calls.findIndex((it) => it.before < frame && frame <= it.last);
    const exchange = current < 0 ? {} : await this.#exchangeOf(current, outline);
    return { ...scene, frame, call: current, visit, exchange, outline };
  }

  /** The fields of a frame's FrameChange, with what the frames before it in its chunk have set. */
  async sceneAt(frame) {
    const chunk = await this.#chunk(chunkOf(frame));
    const changes = chunk.frames.slice(0, (frame % DATA.chunk_length) + 1);
    const board = { size: null, cells: new Map() };
    let [rules, legend, achieved] = [[], [], null];
    for (const change of changes) {
      if (change.size) {
        Object.assign(board, { size: change.size, cells: new Map() });
        legend = change.legend ?? [];
      }
      for (const [x, y, number] of change.cells ?? []) {
        if (number < 0) board.cells.delete(`${x},${y}`);
        else board.cells.set(`${x},${y}`, { x, y, tile: chunk.tiles[number] });
      }
      rules = change.rules ?? rules;
      achieved = change.achieved ?? achieved;
    }
    return { ...changes.at(-1), board, rules, legend, achieved, chunk };
  }

  /** The call `by` places on from the current one, with its `number`, if there is one. */
  async callNear(by) {
    const { chunk, call } = await this.moment();
    const found = chunk.calls[call + by - chunk.first_call];
    return found && { ...found, number: call + by };
  }

  async #exchangeOf(call, outline) {
    if (this.#exchange?.call === call && this.#exchange.outline === outline)
      return this.#exchange.texts;
    const texts = await source.exchange(this.runId, call);
    this.#exchange = { call, outline, texts };
    return texts;
  }

  #chunk(number) {
    if (!this.#chunks.has(number)) {
      if (this.#chunks.size >= CHUNKS_KEPT) this.#chunks.delete(this.#chunks.keys().next().value);
      const coming = source.chunk(this.runId, number);
      coming.catch(() => this.#chunks.delete(number));
      this.#chunks.set(number, coming);
    }
    return this.#chunks.get(number);
  }
}

function chunkOf(frame) {
  return Math.floor(frame / DATA.chunk_length);
}
