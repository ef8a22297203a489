// Two entries over the levels that both played: the paired difference, and a level's two replays.

const COMPARISON_POLL = { pauseMs: 2000, restShare: 3 };
const COMPARED = [
  ["Solved", "share_solved"],
  ["Efficiency", "mean_efficiency"],
  ["At par", "share_at_par"],
];

class CompareView {
  #summary = element("section.panel", { id: "summary" });
  #levels = element("section.panel", { id: "differing" });
  #replays = null;

  /** `start` has the entries `run` and `with`, and perhaps a `level` of the first. */
  constructor(view, start, signal) {
    Object.assign(this, { view, start, signal });
    this.node = element("div.standings.compare", {}, this.#summary, this.#levels);
    document.title = `${start.run} and ${start.with} · puzzlehand`;
    keepUpdating(signal, COMPARISON_POLL, () => this.#refresh());
  }

  async #refresh() {
    const ids = [this.start.run, this.start.with ?? ""];
    const [standings, comparison, ...entries] = await Promise.all([
      source.standings(),
      source.comparison(...ids).catch((error) => {
        if (error instanceof NotFound) return error;
        throw error;
      }),
      ...ids.map((id) => source.entry(id)),
    ]);
    if (this.signal.aborted) return;
    if (!this.node.isConnected) fill(this.view, this.node);
    const isMissing = comparison instanceof NotFound;
    update(
      this.#summary,
      this.#choices(ids, entries, standings),
      isMissing ? element("p.empty", {}, comparison.message) : pairedFigures(comparison),
    );
    this.#levels.hidden = isMissing;
    if (isMissing) return;
    const choose = (level) => {
      this.#replays.open(level);
      this.#replays.node.scrollIntoView({ block: "nearest" });
    };
    update(this.#levels, differingLevels(comparison, choose));
    if (this.#replays) return this.#replays.offer(entries);
    const keep = (level) => history.replaceState(null, "", this.#linkTo(ids, { level }));
    this.#replays = new SideBySide(entries, this.signal, keep);
    this.#levels.before(this.#replays.node);
    this.#replays.open(this.start.level ?? comparison.levels_that_differ[0]?.level);
  }

  #linkTo([a, b], more = {}) {
    return linkTo({ compare: a, with: b, ...more });
  }

  #choices(ids, entries, { groups }) {
    const menu = (chosen, side) => {
      const option = ({ id }) =>
        element("option", { value: id, selected: id === chosen, "data-key": id }, id);
      const onchange = ({ target }) => (location.hash = this.#linkTo(ids.with(side, target.value)));
      const isKnown = groups.some(({ rows }) => rows.some(({ id }) => id === chosen));
      return element(
        `label.side.${seriesClass(side)}`,
        {},
        element("b", {}, "AB"[side]),
        element(
          "select",
          { onchange },
          !isKnown && option({ id: chosen }),
          groups.map((it) => element("optgroup", { label: groupTitle(it) }, it.rows.map(option))),
        ),
        entries[side]?.marks.map(markChip),
      );
    };
    return element("div.heading", {}, element("h2", {}, "Compare"), ids.map(menu));
  }
}

function pairedFigures(comparison) {
  const { a, b, conditions_that_differ: unlike } = comparison;
  const differs = ([name, values]) => `${spaced(name)} (${values.map(plainly).join(" and ")})`;
  const caveat =
    Object.keys(unlike).length > 0 &&
    "The conditions differ, so this does not compare the agents alone: " +
      `${Object.entries(unlike).map(differs).join(", ")}.`;
  const scope = comparison.campaign
    ? "Taken over the repeats of each campaign."
    : `Taken level by level, over the ${plural(comparison.share_solved.levels, "level")} that both have a score on.`;
  const perSolved = (name, field, format) =>
    (a[field] ?? b[field]) != null &&
    element(
      "tr",
      {},
      element("th", { scope: "row" }, name),
      [a, b].map((side) => element("td", {}, side[field] == null ? "–" : format(side[field]))),
      element("td"),
    );
  return [
    caveat && element("p.caveat", {}, caveat),
    table(
      "paired",
      ["", "A", "B", "A minus B, with its 95% interval"],
      [
        COMPARED.map(([name, field]) =>
          differenceRow(name, comparison[field], field.startsWith("share") ? percent : decimal),
        ),
        perSolved("Cost per solved", "cost_per_solved", dollars),
        perSolved("Tokens per solved", "tokens_per_solved", compact),
      ],
    ),
    element("p.hint", {}, `${scope} A difference whose interval includes 0 may be luck.`),
  ];
}

function plainly(value) {
  return typeof value === "boolean" ? (value ? "yes" : "no") : `${value ?? ""}` || "none";
}

function differenceRow(name, { a, b, difference, interval }, format) {
  if (difference == null) return null;
  const signed = (value) => `${value < 0 ? "−" : value > 0 ? "+" : ""}${format(Math.abs(value))}`;
  const [low, high] = interval;
  const along = (value) => `${50 + 50 * clamp(value, -1, 1)}%`;
  const verdict = low > 0 ? "A is ahead" : high < 0 ? "B is ahead" : "too close to tell";
  const track = element(
    "span.track",
    {},
    element("i.range", { style: { left: along(low), right: along(-high) } }),
    element("i.zero"),
    element("i.point", { style: { left: along(difference) } }),
  );
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, name),
    [a, b].map((value) => element("td", {}, format(value))),
    element(
      "td",
      {},
      element(
        "div.difference",
        {},
        element("b", {}, signed(difference)),
        track,
        element("small", {}, `${signed(low)} to ${signed(high)}`),
        element(`span.chip.${low > 0 || high < 0 ? "action" : ""}`, {}, verdict),
      ),
    ),
  );
}

function differingLevels({ levels_that_differ: levels }, choose) {
  if (levels.length === 0) return element("p.hint", {}, "They scored the same on every level.");
  const cells = (values, format) =>
    values.map((value, side) => {
      const text = value == null ? "–" : format(value);
      return element("td", {}, value > values[1 - side] ? element("b", {}, text) : text);
    });
  const row = (level) =>
    element(
      "tr",
      { "data-key": level.level },
      element(
        "th",
        { scope: "row" },
        button(null, levelTitle(level), "Show both replays", () => choose(level.level)),
      ),
      cells(level.share_solved, percent),
      cells(level.mean_efficiency, decimal),
    );
  const headings = ["Level", "A solved", "B solved", "A efficiency", "B efficiency"];
  return [
    element("h3", {}, "Levels on which they differ"),
    table("paired", headings, levels.map(row)),
  ];
}
