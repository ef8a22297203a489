// Two replays of one level, kept at the same move.

class SideBySide {
  #menu = element("select", { id: "level", "aria-label": "Level" });
  #slider = element("input", { type: "range", min: 0, "aria-label": "Move" });
  #count = element("small.position", { id: "position" });
  #play = button("play", "Play", "Space", () => this.#toggle());
  #panes = element("div.panes");
  #sides = [];
  #pairs = [];
  #move = 0;
  #clock = null;
  #leaving = new AbortController();

  /** `onOpen` is told each level that is put on show. */
  constructor(entries, signal, onOpen) {
    this.onOpen = onOpen;
    this.#menu.onchange = () => this.open(this.#menu.value);
    this.#slider.oninput = () => this.#seek(+this.#slider.value);
    const step = (by) => () => this.#seek(this.#move + by);
    this.node = element(
      "section.panel.side-by-side",
      {},
      element(
        "div.controls",
        {},
        this.#menu,
        button("back", "←", "Back a move", step(-1)),
        this.#play,
        button("forward", "→", "On a move", step(1)),
        element("div.slider", {}, this.#slider),
        this.#count,
      ),
      this.#panes,
    );
    const keys = { ArrowLeft: step(-1), ArrowRight: step(1), " ": () => this.#toggle() };
    const press = (event) => {
      if (!keys[event.key] || isMeantForOther(event)) return;
      event.preventDefault();
      keys[event.key]();
    };
    document.addEventListener("keydown", press, { signal });
    signal.addEventListener("abort", () => this.#close());
    this.offer(entries);
  }

  /** Lists the levels of which both entries have a replay. */
  offer([a, b]) {
    const played = (level) => level.trials.filter((trial) => trial.updated_at);
    const key = (level) => level.content_hash || level.level;
    const theirs = new Map(b.card.levels.map((level) => [key(level), level]));
    this.#pairs = a.card.levels
      .map((ours) => [ours, theirs.get(key(ours))])
      .filter(([ours, other]) => other && played(ours).length && played(other).length);
    this.ids = [a.id, b.id];
    const option = ([level]) => element("option", { value: level.level }, levelTitle(level));
    update(this.#menu, this.#pairs.map(option));
    this.node.hidden = this.#pairs.length === 0;
  }

  open(wanted) {
    const pair = this.#pairs.find(([{ level }]) => level === wanted) ?? this.#pairs[0];
    if (!pair) return;
    this.#close();
    const { signal } = (this.#leaving = new AbortController());
    this.#move = 0;
    this.#sides = pair.map(
      (level, side) => new ReplayPane(side, this.ids[side], level, signal, () => this.#show()),
    );
    fill(
      this.#panes,
      this.#sides.map(({ node }) => node),
    );
    this.onOpen((this.#menu.value = pair[0].level));
  }

  get #length() {
    return Math.max(0, ...this.#sides.map((side) => side.length));
  }

  #close() {
    this.#pause();
    this.#leaving.abort();
  }

  #pause() {
    clearInterval(this.#clock);
    this.#clock = null;
  }

  #seek(move) {
    this.#pause();
    this.#goTo(move);
  }

  #toggle() {
    if (this.#clock) return this.#seek(this.#move);
    this.#clock = setInterval(() => this.#goTo(this.#move + 1), MOVE_MS);
    this.#goTo(this.#move === this.#length ? 0 : this.#move);
  }

  #goTo(move) {
    this.#move = clamp(move, 0, this.#length);
    if (this.#move === this.#length) this.#pause();
    this.#show();
  }

  #show() {
    for (const side of this.#sides) side.goTo(this.#move);
    Object.assign(this.#slider, { max: this.#length, value: this.#move });
    update(this.#count, `${this.#move} / ${this.#length}`);
    update(this.#play, this.#clock ? "Pause" : "Play");
  }
}

/** One entry's play of a level. The shorter of the two waits at its last move. */
class ReplayPane {
  #figures = element("div.figures");
  #thought = element("div.thought");
  #link = element("a");
  #rules = new RulePanel();
  #crop = new Crop();

  constructor(side, id, { level, trials }, signal, onShow) {
    this.onShow = onShow;
    this.stage = new Stage(signal, { rulers: false });
    const played = trials.filter((trial) => trial.updated_at);
    const first = played.find((trial) => trial.scored) ?? played[0];
    const option = (trial) =>
      element(
        "option",
        { value: trial.run_id, selected: trial === first },
        `trial ${trial.repeat}${trial.solved ? " ✓" : ""}`,
      );
    const onchange = ({ target }) => this.playback.open({ run: target.value, level });
    this.node = element(
      `div.pane.${seriesClass(side)}`,
      {},
      element(
        "div.heading.side",
        {},
        element("b", {}, "AB"[side]),
        fill(this.#link, id),
        played.length > 1 &&
          element("select", { "aria-label": "Trial", onchange }, played.map(option)),
      ),
      [this.stage.node, this.#figures, this.#rules.node, this.#thought],
    );
    this.playback = new Playback({ run: first.run_id, level }, signal, this);
  }

  /** The frames that it plays: those of the level, or of a whole campaign. */
  get #span() {
    const { position } = this.playback;
    if (!position) return { first: 0, last: 0 };
    return position.outline.totals ? { first: 0, last: position.lastFrame } : position.visit;
  }

  get length() {
    return this.#span.last - this.#span.first;
  }

  goTo(move) {
    const { position } = this.playback;
    const frame = this.#span.first + Math.min(move, this.length);
    if (position && frame !== position.frame) this.playback.seek(frame);
  }

  notice(message) {
    this.stage.show({ doubt: message });
  }

  show(moment) {
    this.#link.href = linkTo({ run: moment.outline.run_id, frame: moment.frame });
    update(
      this.#figures,
      moveFigures(moment),
      achievedFigures(moment.achieved, moment.outline.totals),
    );
    update(this.#thought, latestThought(moment));
    this.#rules.show(moment);
    this.stage.show(moment, this.#crop.of(moment));
    this.onShow();
  }
}
