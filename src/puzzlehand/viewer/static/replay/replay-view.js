// The replay of one run: its board, the panels beside it, and the controls that move through it.

class ReplayView {
  #about = element("div.about");
  #figures = element("div.figures", { id: "figures" });
  #usage = element("div.figures", { id: "usage" });
  #count = element("small.position", { id: "position" });
  #play = button("play", "Play", "Space", () => this.playback.toggle("playing"));
  #follow = button("follow", "Follow", "Keep up with the run (F)", () =>
    this.playback.toggle("following"),
  );
  #stream = element("a.button", { id: "stream", title: "The layout for a stream" }, "Stream");
  #menu = new LevelMenu((choice) => this.#choose(choice));
  #slider = new Slider((frame) => this.playback.seek(frame));
  #calls = new CallList((number, call) => this.playback.seek(call.last, number));
  #campaign = element("section.panel.so-far");
  #panels = [new RulePanel(), new LegendPanel()];

  constructor(view, start, signal) {
    this.view = view;
    this.stage = new Stage(signal, { onIcon: (level) => this.#openAttempts(level) });
    this.gif = new GifButton(signal);
    this.address = new Address(signal);
    this.node = this.#layOut();
    this.playback = new Playback(start, signal, this);
    listenToKeys(this.playback, signal, {
      PageUp: () => this.#menu.step(-1),
      PageDown: () => this.#menu.step(1),
      "[": () => this.#slider.step(this.playback.position.frame, -1),
      "]": () => this.#slider.step(this.playback.position.frame, 1),
    });
  }

  notice(message) {
    showNotice(this.view, message);
  }

  show(moment) {
    const [{ mode, entry }, { outline, visit, frame }] = [this.playback, moment];
    const run = outline.run_id;
    if (!this.node.isConnected) fill(this.view, this.node);
    document.title = `${run} · puzzlehand`;
    update(this.#about, aboutRun(outline, entry));
    this.#campaign.hidden = !outline.totals;
    const href = linkTo({ campaign: run, frame: mode === "following" ? null : frame });
    update(
      this.#campaign,
      element("div.figures", { id: "achieved" }, achievedFigures(moment.achieved, outline.totals)),
      element("a.button", { id: "overview", href }, "Maps"),
    );
    update(this.#figures, moveFigures(moment));
    update(this.#usage, usageFigures(moment));
    update(this.#count, `${frame - visit.first} / ${visit.last - visit.first}`);
    update(this.#play, mode === "playing" ? "Pause" : "Play");
    this.#follow.setAttribute("aria-pressed", mode === "following");
    this.#stream.href = linkTo({ stream: run });
    this.#menu.show(moment, entry);
    for (const part of [...this.#panels, this.#slider, this.#calls, this.gif, this.stage])
      part.show(moment);
    this.address.keep(mode === "following" ? { run, follow: 1 } : { run, frame });
  }

  #layOut() {
    const step = (by) => () => this.playback.seek(this.playback.position.frame + by);
    const screen = element(
      "section.panel.screen",
      {},
      element("div.heading", {}, this.#menu.node, this.#figures),
      this.stage.node,
      element(
        "div.controls",
        {},
        button("back", "←", "Back a move", step(-1)),
        this.#play,
        button("forward", "→", "On a move", step(1)),
        [this.#slider.node, this.#count, this.stage.zoomButtons()],
        source.isLive && [this.#follow, this.#stream, this.gif.node],
      ),
      element(
        "div.footing",
        {},
        this.#slider.key,
        this.gif.status,
        element("small.keys", {}, KEY_HELP),
      ),
    );
    const heading = element("div.heading", {}, element("h3", {}, "Calls"), this.#usage);
    const log = element("section.panel.log", {}, heading, this.#calls.node);
    const aside = element(
      "aside",
      {},
      this.#campaign,
      ...this.#panels.map(({ node }) => node),
      log,
    );
    return element("div.replay", {}, this.#about, screen, aside);
  }

  #openAttempts(level) {
    const { runId, visit } = this.playback.position;
    location.hash = linkTo({ campaign: runId, map: visit.place.level, level });
  }

  #choose({ run, visit }) {
    if (visit) return this.playback.seek(visit.first);
    this.address.push({ run });
    this.playback.open({ run });
  }
}

function aboutRun(outline, entry) {
  return [
    element("h2", {}, outline.run_id, element("small", {}, entry?.card.agent)),
    conditionChips(outline.conditions, entry?.marks),
    element(
      "details.fold",
      { id: "meanings" },
      element("summary", {}, "what the numbers mean"),
      glossary(
        "steps",
        "total steps",
        "par",
        "efficiency",
        ...(outline.totals ? ACHIEVEMENTS : []),
      ),
    ),
    outline.damage && element("p.damage", {}, outline.damage),
  ];
}

/** In place of a replay that there is nothing to show of. */
function showNotice(view, message) {
  const back = element("a", { href: "#scores" }, "Go to the leaderboard");
  const notice = element("div.notice", {}, element("p.empty", {}, message), back);
  if (view.querySelector(".notice")) update(view, notice);
  else fill(view, notice);
}
