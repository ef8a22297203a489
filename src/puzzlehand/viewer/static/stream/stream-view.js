// A run for an audience: the board as large as fits, the rules, the latest thought and the score.

// The least share of the window that the panels need, beside the board or under it.
const PANELS_BESIDE = 0.23;
const PANELS_UNDER = 0.2;
const RULES_AT_FULL_SIZE = 5;

class StreamView {
  #score = element("section.panel.score");
  #thought = element("section.panel.thought");
  #rules = new RulePanel();
  #legend = new LegendPanel();
  #crop = new Crop();

  constructor(view, start, signal) {
    this.view = view;
    this.stage = new Stage(signal, { filling: true });
    const panels = [this.#score, this.#rules.node, this.#legend.node, this.#thought];
    this.node = element("div.stream", {}, this.stage.node, element("aside", {}, panels));
    this.playback = new Playback({ ...start, follow: !start.frame }, signal, this);
    listenToKeys(this.playback, signal, {
      Escape: () => (location.hash = linkTo({ run: this.playback.position.runId, follow: 1 })),
    });
    addEventListener("resize", () => this.playback.show(), { signal });
  }

  notice(message) {
    showNotice(this.view, message);
  }

  show(moment) {
    if (!this.node.isConnected) fill(this.view, this.node);
    document.title = `${moment.outline.run_id} · puzzlehand`;
    update(this.#score, streamScore(moment, this.playback.entry));
    update(this.#thought, latestThought(moment));
    this.#rules.show(moment);
    this.#legend.show(moment);
    const shrink = Math.sqrt(RULES_AT_FULL_SIZE / Math.max(1, moment.rules.length));
    this.node.style.setProperty("--rule-size", `${clamp(shrink, 0.55, 1)}em`);
    const region = this.#crop.of(moment);
    if (region) this.#arrangeAround(region);
    this.stage.show(moment, region);
  }

  /** Puts the panels where they leave the board larger, and gives them all the room that is left. */
  #arrangeAround({ width, height }) {
    const beside = Math.min((innerWidth * (1 - PANELS_BESIDE)) / width, innerHeight / height);
    const under = Math.min(innerWidth / width, (innerHeight * (1 - PANELS_UNDER)) / height);
    this.node.classList.toggle("under", under > beside);
    const length = under > beside ? under * height : beside * width;
    this.node.style.setProperty("--board", `${Math.floor(length)}px`);
  }
}

function streamScore(moment, entry) {
  const { outline, visit, achieved } = moment;
  const card = entry?.card;
  const overall = outline.totals
    ? achievedFigures(achieved, outline.totals)
    : card && entryFigures(card);
  // While a bench is being played, that it is unfinished goes without saying.
  const marks = entry?.marks.filter((mark) => mark !== "unfinished") ?? [];
  return [
    element("h3", {}, card?.agent ?? outline.run_id, marks.map(markChip)),
    element("h2", {}, levelTitle(visit.place)),
    element("div.figures", { id: "figures" }, moveFigures(moment)),
    element("div.figures", { id: "usage" }, usageFigures(moment)),
    element("div.figures.overall", { id: "score" }, overall),
  ];
}

function entryFigures({ solved, trial_count: count, mean_efficiency: efficiency, usage }) {
  return [
    figure("solved", `${solved}/${count}`),
    efficiency != null && figure("efficiency", decimal(efficiency)),
    count > 1 && usage.cost_usd != null && figure("spent", dollars(usage.cost_usd)),
  ];
}
