// Where a replay stands. It fetches reels as they are needed, so a run may be of any length.

const REELS_KEPT = 40;

class Player {
  outline = null;
  frame = 0;
  /** The number of a call that was chosen. If null, the current call is the frame's. */
  call = null;
  #reels = new Map();

  constructor(runId) {
    this.runId = runId;
  }

  get lastFrame() {
    return this.outline.frame_count - 1;
  }

  get visitNumber() {
    return this.outline.visits.findLastIndex((visit) => visit.first <= this.frame);
  }

  get visit() {
    return this.outline.visits[this.visitNumber];
  }

  /** Returns whether the run has changed. */
  async refresh() {
    const [before, outline] = [this.outline, await source.outline(this.runId)];
    if (JSON.stringify(before) === JSON.stringify(outline)) return false;
    // A journal only grows, but the calls listed in its last reels may have.
    const settled = before?.edition === outline.edition ? this.#reelOf(before.frame_count) - 1 : 0;
    for (const number of this.#reels.keys()) if (number >= settled) this.#reels.delete(number);
    this.outline = outline;
    this.frame = clamp(this.frame, 0, this.lastFrame);
    return true;
  }

  goTo(frame, call = null) {
    [this.frame, this.call] = [clamp(frame, 0, this.lastFrame), call];
  }

  /** All that there is to show of the current frame. */
  async moment() {
    const { frame, call } = this;
    const reel = await this.#reel(this.#reelOf(frame));
    const exposures = reel.frames.slice(0, (frame % DATA.reel_length) + 1);
    const board = { size: null, cells: new Map() };
    let [rules, earlierRules] = [[], []];
    for (const exposure of exposures) {
      if (exposure.size) Object.assign(board, { size: exposure.size, cells: new Map() });
      for (const [x, y, number] of exposure.cells ?? []) {
        if (number < 0) board.cells.delete(`${x},${y}`);
        else board.cells.set(`${x},${y}`, { x, y, tile: reel.tiles[number] });
      }
      [earlierRules, rules] = [rules, exposure.rules ?? rules];
      if (exposure.size || exposure.doubt) earlierRules = rules;
    }
    const maker = reel.calls.findIndex((each) => each.before < frame && frame <= each.last);
    const current = call ?? reel.first_call + maker;
    return { ...exposures.at(-1), frame, board, rules, earlierRules, reel, call: current };
  }

  async stepCall(by) {
    const { reel, call } = await this.moment();
    const next = reel.calls[call + by - reel.first_call];
    if (next) this.goTo(next.last, call + by);
  }

  #reelOf(frame) {
    return Math.floor(frame / DATA.reel_length);
  }

  #reel(number) {
    if (!this.#reels.has(number)) {
      if (this.#reels.size >= REELS_KEPT) this.#reels.delete(this.#reels.keys().next().value);
      const coming = source.reel(this.runId, number);
      coming.catch(() => this.#reels.delete(number));
      this.#reels.set(number, coming);
    }
    return this.#reels.get(number);
  }
}
