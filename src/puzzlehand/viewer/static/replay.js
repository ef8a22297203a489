// The replay of one run: its board, rules and calls, and the controls that move through them.

const MOVE_MS = 180;
const MOST_FRAMES_BEHIND = 60;
const QUIET_MS = 2000; // before a follower of a bench goes on to its next trial

class ReplayView {
  #board = new BoardCanvas();
  #calls = new CallList((number, call) => this.#seek(call.last, number));
  #mode = "paused"; // or "playing", or "following"
  #changedAt = 0;
  #painting = false;
  #stale = false;

  constructor(view, route, signal) {
    Object.assign(this, { view, route, signal, player: new Player(route.get("run")) });
    keepUpdating(signal, () => this.#update());
  }

  async #update() {
    const changed = await this.player.refresh().catch((error) => {
      if (!this.parts) this.#showOnly(error.message);
      throw error;
    });
    if (this.signal.aborted) return;
    if (changed) this.#changedAt = Date.now();
    if (this.player.lastFrame < 0) {
      this.#showOnly(this.player.outline.damage ?? "Nothing has been played in this run yet.");
      return;
    }
    if (!this.parts) await this.#open();
    else if (changed) this.#showOutline();
    if (this.#mode === "following") await this.#followBench();
  }

  #showOnly(message) {
    this.parts = null;
    if (!this.signal.aborted) fill(this.view, element("p.empty", {}, message));
  }

  async #open() {
    const { player, route, signal } = this;
    this.entry = await this.#findEntry();
    if (signal.aborted) return;
    const visits = player.outline.visits.filter(({ place }) => place.level === route.get("level"));
    const visit = visits.find(({ passed }) => passed) ?? visits.at(-1);
    player.goTo(Math.trunc(route.get("frame")) || (visit?.first ?? 0));
    if (route.has("follow") && source.isLive) {
      this.#mode = "following";
      player.goTo(player.outline.visits.at(-1).first);
    }
    this.#build();
    this.#showOutline();
  }

  async #findEntry() {
    const { groups } = await source.standings();
    return groups.flat().find(({ replays }) => replays.includes(this.player.runId));
  }

  #build() {
    const { player, signal } = this;
    const button = (id, label, title, onclick) =>
      element("button", { id, type: "button", title, onclick }, label);
    const parts = (this.parts = {
      about: element("div.about"),
      levels: element("select", {
        id: "level",
        "aria-label": "Level",
        onchange: ({ target }) => this.#chooseLevel(target),
      }),
      figures: element("div.figures", { id: "figures" }),
      stage: element("div.stage"),
      rules: element("ul.rules"),
      play: button("play", "", "Space", () => this.#toggle("playing")),
      follow:
        source.isLive &&
        button("follow", "Follow", "Keep up with the run (F)", () => this.#toggle("following")),
      gif:
        source.isLive &&
        element("a.button", { download: "replay.gif", title: "Save this level's replay" }, "GIF"),
      scrubber: element("input", {
        type: "range",
        "aria-label": "Move",
        oninput: ({ target }) => this.#seek(+target.value),
      }),
      position: element("small.position", { id: "position" }),
    });
    parts.rulePanel = element("section.panel", {}, element("h3", {}, "Active rules"), parts.rules);
    const controls = element(
      "div.controls",
      {},
      button("back", "←", "Back a move", () => this.#seek(player.frame - 1)),
      parts.play,
      button("forward", "→", "On a move", () => this.#seek(player.frame + 1)),
      [parts.scrubber, parts.position, parts.follow, parts.gif],
    );
    const keys = "← → move · ↑ ↓ tool call · PgUp PgDn level · Home End · Space play";
    const heading = element("div.heading", {}, parts.levels, parts.figures);
    const screen = element(
      "section.panel.screen",
      {},
      heading,
      parts.stage,
      controls,
      element("small.keys", {}, keys),
    );
    const log = element("section.panel.log", {}, element("h3", {}, "Tool calls"), this.#calls.node);
    fill(
      this.view,
      element("div.replay", {}, parts.about, screen, element("aside", {}, parts.rulePanel, log)),
    );

    const clock = setInterval(() => this.#tick(), MOVE_MS);
    signal.addEventListener("abort", () => clearInterval(clock));
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    for (const type of ["resize", "themechange"])
      addEventListener(type, () => this.#paint(), { signal });
  }

  #showOutline() {
    const { runId, outline } = this.player;
    const marks = this.entry?.marks.filter((mark) => mark !== "unproctored") ?? [];
    const chips = conditionChips(outline.conditions, this.entry?.card);
    chips.prepend(...marks.map(markChip));
    const title = element("h2", {}, runId, element("small", {}, this.entry?.card.agent));
    fill(this.parts.about, title, chips, outline.damage && element("p.damage", {}, outline.damage));
    // Replacing the options would close the menu under the user's hand.
    const menu = element("select", {}, this.#levelOptions());
    if (menu.textContent !== this.parts.levels.textContent) fill(this.parts.levels, [...menu]);
    this.#paint();
  }

  /** This run's visits, and around them the other trials of its bench. */
  #levelOptions() {
    const { runId, outline } = this.player;
    const option = (value, place, passed) =>
      element("option", { value }, levelTitle(place), passed && " ✓");
    const own = outline.visits.map((visit, number) => option(number, visit.place, visit.passed));
    if (!this.entry?.card.agent) return own;
    const other = (level, { run_id: run, solved }) =>
      this.entry.replays.includes(run) && option(linkTo({ run }), level, solved);
    return this.entry.card.levels.map((level) =>
      level.trials.map((trial) => (trial.run_id === runId ? own : other(level, trial))),
    );
  }

  #chooseLevel(menu) {
    menu.blur();
    if (menu.value.startsWith("#")) location.hash = menu.value;
    else this.#seek(this.player.outline.visits[menu.value].first);
  }

  #stepLevel(by) {
    const menu = this.parts.levels;
    menu.selectedIndex = clamp(menu.selectedIndex + by, 0, menu.length - 1);
    this.#chooseLevel(menu);
  }

  #press(event) {
    const { player } = this;
    const stride = event.shiftKey ? 10 : 1;
    const stepCall = (by) => player.stepCall(by).then(() => this.#seek(player.frame, player.call));
    const action = {
      ArrowLeft: () => this.#seek(player.frame - stride),
      ArrowRight: () => this.#seek(player.frame + stride),
      ArrowUp: () => stepCall(-1),
      ArrowDown: () => stepCall(1),
      PageUp: () => this.#stepLevel(-1),
      PageDown: () => this.#stepLevel(1),
      Home: () => this.#seek(player.visit.first),
      End: () => this.#seek(player.visit.last),
      " ": () => this.#toggle("playing"),
      f: () => source.isLive && this.#toggle("following"),
    }[event.key];
    const meantForOther =
      event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select");
    if (!action || meantForOther || !this.parts) return;
    event.preventDefault();
    action();
  }

  #seek(frame, call = null) {
    this.#mode = "paused";
    this.player.goTo(frame, call);
    this.#paint();
  }

  #toggle(mode) {
    const { player } = this;
    this.#mode = this.#mode === mode ? "paused" : mode;
    if (this.#mode === "playing" && player.frame === player.lastFrame)
      player.goTo(player.visit.first);
    this.#paint();
  }

  #tick() {
    const { player } = this;
    if (this.#mode === "paused" || this.#painting) return;
    const latestCall = player.outline.call_count - 1;
    if (player.frame < player.lastFrame) {
      const earliest = this.#mode === "following" ? player.lastFrame - MOST_FRAMES_BEHIND : 0;
      player.goTo(Math.max(player.frame + 1, earliest));
    } else if (this.#mode === "playing") this.#mode = "paused";
    else if (player.call !== latestCall) player.goTo(player.frame, latestCall);
    else return;
    this.#paint();
  }

  async #followBench() {
    const { player } = this;
    if (player.frame < player.lastFrame || Date.now() - this.#changedAt < QUIET_MS) return;
    const run = this.entry?.card.agent && (await this.#findEntry())?.latest;
    const stillFollowing = this.#mode === "following" && !this.signal.aborted;
    if (run && run !== player.runId && stillFollowing) location.replace(linkTo({ run, follow: 1 }));
  }

  /** Shows the player's frame. While a reel is awaited, only the last frame asked for is kept. */
  async #paint() {
    this.#stale = true;
    if (this.#painting) return;
    this.#painting = true;
    try {
      while (this.#stale && this.parts) {
        this.#stale = false;
        const moment = await this.player.moment();
        if (!this.#stale && !this.signal.aborted) this.#show(moment);
      }
    } catch (error) {
      showTrouble(error.message);
    }
    this.#painting = false;
  }

  #show(moment) {
    const { parts, player } = this;
    const { visit, visitNumber, runId } = player;
    parts.levels.value = visitNumber;
    fill(parts.figures, figures(moment, visit.place));
    Object.assign(parts.scrubber, { min: visit.first, max: visit.last, value: moment.frame });
    fill(parts.position, `${moment.frame - visit.first} / ${visit.last - visit.first}`);
    fill(parts.play, this.#mode === "playing" ? "Pause" : "Play");
    if (source.isLive) {
      parts.follow.setAttribute("aria-pressed", this.#mode === "following");
      parts.gif.href = `replay.gif?${new URLSearchParams({ run: runId, number: visitNumber, theme: currentTheme() })}`;
    }
    fill(parts.rules, ruleItems(moment));
    parts.rulePanel.hidden = parts.rules.childElementCount === 0;
    this.#calls.show(moment.reel, moment.call, player.outline.visits);
    fill(
      parts.stage,
      moment.doubt ? element("p.empty", {}, `No board to show: ${moment.doubt}`) : this.#board.node,
    );
    if (!moment.doubt) this.#board.paint(moment.board, parts.stage.getBoundingClientRect());
    this.#rememberPlace();
  }

  /** Keeps the address a link to what is shown. Browsers limit how often it may change. */
  #rememberPlace() {
    clearTimeout(this.remembering);
    this.remembering = setTimeout(() => {
      const place = this.#mode === "following" ? { follow: 1 } : { frame: this.player.frame };
      if (!this.signal.aborted)
        history.replaceState(null, "", linkTo({ run: this.player.runId, ...place }));
    }, 2 * MOVE_MS);
  }
}

function figures(moment, place) {
  const figure = (name, value) =>
    element("span", {}, element("small", {}, `${name} `), element("b", {}, value));
  const unchanged = !moment.size && !moment.cells && !moment.doubt;
  return [
    moment.passed && element("span.chip.good", {}, "solved"),
    element("span.chip.action", {}, moment.action, unchanged && " (no change)"),
    figure("steps", moment.steps),
    figure("total", moment.total_steps),
    figure("par", place.par ?? "–"),
  ];
}

function ruleItems({ rules, earlierRules }) {
  const item = (kind, rule, title) => element(`li.${kind}`, { title }, rule);
  return [
    rules.map((rule) =>
      earlierRules.includes(rule) ? item("", rule) : item("made", rule, "Made by this move"),
    ),
    earlierRules
      .filter((rule) => !rules.includes(rule))
      .map((rule) => item("broken", rule, "Broken by this move")),
  ];
}
