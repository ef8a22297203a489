// A campaign as a whole: its maps, its progress, and the attempts at each level.

const CAMPAIGN_POLL = { pauseMs: 400, restShare: 2 };

class CampaignView {
  #about = element("div.about");
  #menu = element("select", { id: "map", "aria-label": "Map" });
  #replay = element("a.button", { id: "replay" }, "Replay");
  #legend = new LegendPanel();
  #attempts = element("section.panel.attempts", { id: "attempts" });
  #levels = element("section.panel.entered", { id: "entered" });
  #position = null;
  #history = null;
  #mapOnShow = null;
  #levelInSight = null;
  #entry = null;
  #pollingEntry = null;

  /**
   * `start` has the `run`, and perhaps a `frame` to look back to, a `map` and a `level`. With no
   * frame the view keeps up with the run, and with no map it shows the level's, or the latest.
   */
  constructor(view, { run, frame, map, level }, signal) {
    Object.assign(this, { view, signal, run });
    this.choice = { frame: frame ? Math.trunc(frame) || 0 : null, map, level };
    this.address = new Address(signal);
    this.stage = new Stage(signal, { rulers: false, onIcon: (id) => this.#clickIcon(id) });
    this.progress = new ProgressPanel(signal, (at) =>
      this.#choose({ frame: at, map: null, level: null }),
    );
    this.#menu.onchange = () => this.#choose({ map: this.#menu.value });
    const heading = element("div.heading", {}, this.#menu, this.#replay, this.stage.zoomButtons());
    const screen = element("section.panel.screen", {}, heading, this.stage.node, this.#legend.node);
    const aside = element("aside", {}, this.#attempts, this.#levels);
    this.node = element("div.campaign", {}, this.#about, screen, aside, this.progress.node);
    signal.addEventListener("abort", () => showTrouble(this, null));
    keepUpdating(signal, CAMPAIGN_POLL, () => this.#refresh());
  }

  async #refresh() {
    try {
      const position = this.#position ?? (await findReplay({ run: this.run, follow: true }));
      if (this.#position && !(await position.refresh())) return;
      this.#position = null; // so that a failure below is tried again
      if (position.lastFrame < 0) throw new NotFound(whyEmpty(position.outline));
      this.#history = await source.history(position.runId);
      if (!this.#history) throw new NotFound(`“${position.runId}” is not a campaign.`);
      await position.refresh(); // the history may be ahead of it
      this.#position = position;
    } catch (error) {
      if (!(error instanceof NotFound)) throw error;
      this.#position = null;
      if (!this.signal.aborted) showNotice(this.view, error.message);
      return;
    }
    await this.#show();
    this.#pollingEntry ??= keepUpdating(this.signal, ENTRY_POLL, async () => {
      if (!this.#position) return;
      this.#entry = await source.entry(this.#position.runId);
      this.#showAbout();
    });
  }

  #choose(changes) {
    Object.assign(this.choice, changes);
    this.#show();
  }

  /** The icon of a map that was entered leads to that map. */
  #clickIcon(level) {
    const isMap = this.#history.places.some((it) => it.is_map && it.level === level);
    if (isMap) this.#choose({ map: level, level: null });
    else this.#chooseLevel(level, this.#mapOnShow?.level);
  }

  #chooseLevel(level, map) {
    this.#choose({ map, level });
    this.#attempts.scrollIntoView({ block: "nearest" });
  }

  #show = oneAtATime(async () => {
    const [position, history, { frame, level }] = [this.#position, this.#history, this.choice];
    if (!position || this.signal.aborted) return;
    const { runId } = position;
    const count = history.attempts.findLastIndex(({ first }) => first <= (frame ?? first)) + 1;
    const soFar = history.attempts.slice(0, Math.max(1, count));
    const entered = attemptsByPlace(history.places, soFar);
    const onMaps = soFar.filter(({ place }) => history.places[place].is_map);
    const map = this.choice.map ?? entered.find(({ place }) => place.level === level)?.map?.level;
    const onMap = onMaps.findLast((it) => history.places[it.place].level === map) ?? onMaps.at(-1);
    this.#mapOnShow = history.places[onMap?.place];

    if (!this.node.isConnected) fill(this.view, this.node);
    document.title = `${runId} · puzzlehand`;
    this.#showAbout();
    this.progress.show(runId, history, soFar.length - 1, position.outline.totals);
    this.#showMapMenu(entered);
    update(this.#attempts, attemptList(runId, level, entered));
    update(
      this.#levels,
      enteredLevels(entered, level, (id) => this.#chooseLevel((this.#levelInSight = id), null)),
    );
    if (level !== this.#levelInSight) centre(this.#levels.querySelector("li:has([aria-current])"));
    this.#levelInSight = level;
    this.#replay.href = linkTo({ run: runId, ...(frame === null ? { follow: 1 } : { frame }) });
    this.address.keep({ campaign: runId, ...this.choice });
    try {
      await this.#showMap(position, onMap);
      showTrouble(this, null);
    } catch (error) {
      if (!this.signal.aborted) showTrouble(this, error.message);
    }
  });

  async #showMap(position, attempt) {
    if (!attempt) return this.stage.show({ doubt: "the agent has not reached a map yet." });
    const scene = await position.sceneAt(attempt.last);
    scene.board.chosen = this.choice.level;
    this.#legend.show(scene);
    this.stage.show(scene, scene.doubt ? null : whatMatters(scene.board));
  }

  #showAbout() {
    if (!this.#position) return;
    const [{ outline, runId }, entry] = [this.#position, this.#entry];
    const trial = (run) => element("option", { value: run, selected: run === runId }, run);
    const onchange = ({ target }) => (location.hash = linkTo({ campaign: target.value }));
    update(
      this.#about,
      aboutRun(outline, entry),
      entry?.replays.length > 1 &&
        element("select", { "aria-label": "Trial", onchange }, entry.replays.map(trial)),
    );
  }

  #showMapMenu(entered) {
    const maps = entered.map(({ place }) => place).filter((place) => place.is_map);
    const option = ({ level, name }) => element("option", { value: level }, name || level);
    update(this.#menu, maps.map(option));
    // Setting it anew would move the highlight of a menu that is open.
    if (this.#menu.value !== this.#mapOnShow?.level) this.#menu.value = this.#mapOnShow?.level;
    this.#menu.hidden = maps.length === 0;
  }
}
