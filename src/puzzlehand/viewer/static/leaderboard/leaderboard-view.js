// The front page: a ranking and a level-by-level table for each group of comparable entries.

const STANDINGS_POLL = { pauseMs: 800, restShare: 3 };
const LEADERBOARD_TERMS = ["at par", "cost", "depth", "95% interval"];
const TABLES_OPEN_AT_FIRST = 4;

/** There is one, which outlives a visit to a replay, so that Back finds it as it was left. */
class LeaderboardView {
  node = element("div.standings");
  #levelTables = new Map();
  #standings = null;
  #place = null;

  open(view, signal) {
    document.title = "puzzlehand";
    if (this.#standings) fill(view, this.node);
    this.#place?.restore();
    signal.addEventListener("abort", () => (this.#place = placeOf(this.node)));
    let shown = null;
    keepUpdating(signal, STANDINGS_POLL, async () => {
      const standings = await source.standings();
      const text = JSON.stringify(standings);
      if (signal.aborted || text === shown) return;
      this.#standings = standings;
      if (!this.node.isConnected) fill(view, this.node);
      await this.#refresh();
      shown = text;
    });
  }

  /** Shows the rankings at once, and the level tables when their scores have come. */
  #refresh = oneAtATime(async () => {
    this.#draw();
    const { groups } = this.#standings;
    const loaded = await Promise.all(
      groups.map((group, at) => this.#tableOf(group, at).load(group)),
    );
    if (loaded.includes(true)) this.#draw();
  });

  #tableOf({ key }, at) {
    if (!this.#levelTables.has(key))
      this.#levelTables.set(key, new LevelTable(at < TABLES_OPEN_AT_FIRST, this.#refresh));
    return this.#levelTables.get(key);
  }

  #draw() {
    const { groups, faults } = this.#standings;
    const hasCampaign = groups.some(({ conditions }) => conditions.campaign);
    const marks = new Set(groups.flatMap(({ rows }) => rows.flatMap((row) => row.marks)));
    update(
      this.node,
      groups.length === 0 && emptyHome(),
      groups.map((group, at) => this.#section(group, at)),
      faults.length > 0 && faultSection(faults),
      groups.length > 0 &&
        element(
          "section.panel",
          { "data-key": "meanings", id: "meanings" },
          element("h3", {}, "How to read this"),
          glossary(
            "efficiency",
            "par",
            "total steps",
            "steps",
            ...LEADERBOARD_TERMS,
            ...(hasCampaign ? ACHIEVEMENTS : []),
          ),
          definitions(
            "key",
            [...marks].map((mark) => [markChip(mark), MARKS[mark]]),
          ),
        ),
    );
  }

  #section(group, at) {
    const { key, conditions, rows } = group;
    return element(
      "section.panel.group",
      { "data-key": key },
      element(
        "h2",
        {},
        groupTitle(group),
        element("small", {}, conditions.campaign ? "the whole world" : conditions.levels),
      ),
      conditionChips(conditions),
      whyApart(group, this.#standings.groups.slice(0, at)),
      rankingTable(rows),
      groupPlots(group),
      this.#tableOf(group, at).render(group),
      leftOut(rows[0].card.left_out),
    );
  }
}

function groupTitle({ conditions }) {
  return `${conditions.game} · ${conditions.pack ?? "real game"}`;
}

/** Names what differs from the most similar table above, of those on the same game and pack. */
function whyApart(group, above) {
  const ours = group.conditions;
  const [nearest] = above
    .filter((other) => groupTitle(other) === groupTitle(group))
    .map((other) => ({ other, names: differences(ours, other.conditions) }))
    .sort((one, another) => one.names.length - another.names.length);
  if (!nearest) return null;
  const { other, names } = nearest;
  const differs = (name) => {
    const [here, there] = [ours[name], other.conditions[name]];
    const lacking = (here ?? there) === "yes" ? "no" : "none";
    if (name === "levels hash") return "which levels were played, or their pars";
    return `${name} (${here ?? lacking} here, ${there ?? lacking} there)`;
  };
  const lead = `Ranked apart from the table led by “${other.rows[0].id}”, which differs in`;
  return element("p.apart", {}, `${lead} ${names.map(differs).join(" and ")}.`);
}

function leftOut(levels) {
  if (levels.length === 0) return null;
  const reasons = levels.map(({ level, reason }) => [level, reason]);
  const summary = element("summary", {}, `levels left out: ${levels.length}`);
  return element("details.fold.left-out", {}, summary, definitions("reasons", reasons));
}

function emptyHome() {
  if (!DATA.home) return element("p.empty", {}, "This file holds no runs.");
  const { folder, first_command: command } = DATA.home;
  return element(
    "section.panel.empty",
    { "data-key": "empty" },
    element("h2", {}, "No runs to rank yet"),
    element(
      "p",
      {},
      "This page shows the runs of the home ",
      element("code", { id: "home" }, folder),
    ),
    element("p", {}, "To see one appear here, have the built-in solver play:"),
    element("code.command", { id: "first-command" }, command),
    element("p", {}, "If your runs are elsewhere, start the viewer again with --home."),
  );
}

function faultSection(faults) {
  const replay = (run) => element("a", { href: linkTo({ run }) }, "Replay as far as the fault");
  const item = ({ message, run_id: run }) => element("li", {}, message, " ", run && replay(run));
  return element(
    "section.panel.faults",
    { "data-key": "faults" },
    element("h2", {}, "Not scored"),
    element("ul", {}, faults.map(item)),
  );
}

/** Notes the scrolling and the focus, which an element loses when it leaves the page. */
function placeOf(node) {
  const [top, focused] = [scrollY, document.activeElement];
  const scrollers = [...node.querySelectorAll(".scroller")].map((it) => [it, it.scrollLeft]);
  return {
    restore() {
      for (const [scroller, left] of scrollers) scroller.scrollLeft = left;
      focused.focus({ preventScroll: true });
      scrollTo(0, top);
    },
  };
}
