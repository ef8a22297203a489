// Moves through a run: paused, playing, or following it as it is played. It draws nothing.

const MOVE_MS = 180;
const TICK_MS = 45;
// A follower is at most one poll and one catch-up behind.
const RUN_POLL = { pauseMs: 250 };
const CATCH_UP_MS = 450;
const MOST_FRAMES_TO_CATCH_UP = 60;
const ENTRY_POLL = { pauseMs: 500, restShare: 3 };
// How long a follower of a bench stays with a quiet trial, once another has moved.
const STAY_MS = { over: 500, inPlay: 10_000 };

class Playback {
  mode = "paused"; // or "playing", or "following"
  /** Null until there is a frame to show. */
  position = null;
  /** The run's bench, or the run as an entry by itself. It may come after the first frame. */
  entry = null;
  #wanted;
  #moved = 0;
  #changed = 0;
  #catchingUp = null;
  #behind = false;
  #showFailed = false;
  #pollingEntry = null;

  /**
   * `start` has the `run` (or bench) and perhaps a `frame`, a `level` or `follow`. The `listener`
   * has `show(moment)`, and `notice(message)` for when there is no frame to show.
   */
  constructor(start, signal, listener) {
    Object.assign(this, { signal, listener });
    this.#wanted = start;
    keepUpdating(signal, RUN_POLL, this.#refresh);
    const clock = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => {
      clearInterval(clock);
      showTrouble(this, null);
    });
  }

  /** Goes to another run, such as another trial of the bench. */
  open(start) {
    this.#wanted = start;
    this.#refresh().catch(() => {}); // the next poll tries again, and reports
  }

  seek(frame, call = null) {
    this.mode = "paused";
    this.position.goTo(frame, call);
    this.show();
  }

  async stepCall(by) {
    const call = await this.position.callNear(by);
    if (call) this.seek(call.last, call.number);
  }

  toggle(mode) {
    const { position } = this;
    this.mode = this.mode === mode ? "paused" : mode;
    if (this.mode === "following") this.#goToLatest();
    else if (this.mode === "playing" && position.frame === position.lastFrame)
      position.goTo(position.visit.first);
    this.#moved = performance.now();
    this.show();
  }

  /** Tells the listener. While a chunk is awaited, only the last frame asked for is kept. */
  show = oneAtATime(async () => {
    const { position } = this;
    if (!position) return;
    this.#behind = true;
    try {
      const moment = await position.moment();
      if (position === this.position && !this.signal.aborted) this.listener.show(moment);
      this.#behind = false;
      showTrouble(this, null);
    } catch (error) {
      if (!this.signal.aborted) showTrouble(this, error.message);
      this.#showFailed = true;
    }
  });

  #refresh = oneAtATime(async () => {
    try {
      if (this.#wanted) await this.#openWanted();
      else if (await this.position.refresh()) this.#takeChange();
      else if (this.#showFailed) {
        this.#showFailed = false;
        this.show();
      }
    } catch (error) {
      if (!(error instanceof NotFound)) throw error;
      this.#showNotice(error.message);
    }
  });

  async #openWanted() {
    const start = this.#wanted;
    const position = await findReplay(start);
    if (start !== this.#wanted) return;
    const { visits } = position.outline;
    const ofLevel = visits.filter(({ place }) => place.level === start.level);
    const visit = ofLevel.find(({ passed }) => passed) ?? ofLevel.at(-1);
    position.goTo(Math.trunc(start.frame) || (visit?.first ?? 0));
    [this.position, this.#wanted, this.#changed] = [position, null, performance.now()];
    this.mode = start.follow && source.isLive ? "following" : "paused";
    if (this.mode === "following") this.#goToLatest();
    await this.show();
    this.#pollingEntry ??= keepUpdating(this.signal, ENTRY_POLL, () => this.#refreshEntry());
  }

  #takeChange() {
    if (this.position.lastFrame < 0) throw new NotFound(whyEmpty(this.position.outline));
    this.#changed = performance.now();
    this.show();
  }

  #showNotice(message) {
    const { position, mode } = this;
    this.#wanted ??= { run: position.runId, frame: position.frame, follow: mode === "following" };
    this.position = null;
    if (!this.signal.aborted) this.listener.notice(message);
  }

  async #refreshEntry() {
    if (!this.position) return;
    const entry = await source.entry(this.position.runId);
    if (JSON.stringify(entry) !== JSON.stringify(this.entry)) {
      this.entry = entry;
      this.show();
    }
  }

  #goToLatest() {
    this.#catchingUp = null;
    this.position.goTo(this.position.lastFrame, this.position.outline.call_count - 1);
  }

  #tick() {
    if (!this.position || this.#wanted) return;
    if (this.mode === "playing") this.#play(performance.now());
    else if (this.mode === "following") this.#follow(performance.now());
  }

  #play(now) {
    const { position } = this;
    if (this.#behind || now - this.#moved < MOVE_MS - TICK_MS / 2) return;
    this.#moved = now;
    position.goTo(position.frame + 1);
    if (position.frame === position.lastFrame) this.mode = "paused";
    this.show();
  }

  /** New moves are shown in turn, as fast as it takes to reach the last by a fixed time. */
  #follow(now) {
    const { position } = this;
    const { frame, call, lastFrame } = position;
    if (frame < lastFrame) {
      const from = Math.max(frame + 1, lastFrame - MOST_FRAMES_TO_CATCH_UP);
      const length = clamp((lastFrame - from) * MOVE_MS, 1, CATCH_UP_MS);
      const plan = (this.#catchingUp ??= { from, start: now, length });
      const share = (now - plan.start) / plan.length;
      position.goTo(plan.from + Math.floor((lastFrame - plan.from) * share));
    }
    if (position.frame === lastFrame) this.#goToLatest();
    if (position.frame !== frame || position.call !== call) {
      this.#moved = now;
      this.show();
    } else if (frame === lastFrame) this.#followBench(now);
  }

  #followBench(now) {
    const { entry, position } = this;
    if (!entry?.latest || entry.latest === position.runId) return;
    const stay = position.outline.is_over ? STAY_MS.over : STAY_MS.inPlay;
    if (now - Math.max(this.#moved, this.#changed) < stay) return;
    this.open({ run: entry.latest, follow: true });
  }
}

/** A Position with frames in it: of the run, or if `run` names a bench, of one of its trials. */
async function findReplay({ run, level, follow }) {
  const position = new Position(run);
  let missing;
  try {
    await position.refresh();
    if (position.lastFrame >= 0) return position;
    missing = new NotFound(whyEmpty(position.outline));
  } catch (error) {
    if (!(error instanceof NotFound)) throw error;
    missing = error;
  }
  const entry = await source.entry(run);
  if (entry?.id !== run || !entry.card.agent) throw missing;
  if (!entry.latest) throw new NotFound("No trial of this bench has begun yet.");
  const trials = entry.card.levels.find((each) => each.level === level)?.trials ?? [];
  const ofLevel = trials.find((trial) => entry.replays.includes(trial.run_id))?.run_id;
  return findReplay({ run: follow ? entry.latest : (ofLevel ?? entry.replays[0]) });
}

function whyEmpty(outline) {
  return outline.damage ?? "Nothing has been played in this run yet.";
}
