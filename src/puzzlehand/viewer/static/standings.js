// The front page: a leaderboard and a level-by-run table for each group of comparable runs.

const percent = (share) => `${Math.round(share * 100)}%`;
const decimal = (value) => value.toFixed(2);
const spaced = (status) => status.replaceAll("_", " ");

function showStandings(view, signal) {
  const closedTables = new Set();
  let shown = null;
  keepUpdating(signal, async () => {
    const standings = await source.standings();
    const text = JSON.stringify(standings);
    if (signal.aborted || text === shown) return;
    shown = text;
    const scrolled = [...view.querySelectorAll(".scroller")].map((node) => node.scrollLeft);
    fill(view, standingsPage(standings, closedTables));
    view.querySelectorAll(".scroller").forEach((node, at) => (node.scrollLeft = scrolled[at] ?? 0));
  });
}

function standingsPage({ groups, faults }, closedTables) {
  const marks = new Set(groups.flat().flatMap((entry) => entry.marks));
  const advice = "Run puzzlehand bench, or let an agent play through puzzlehand mcp.";
  return element(
    "div.standings",
    {},
    groups.length === 0 && element("p.empty", {}, `There are no runs to rank yet. ${advice}`),
    groups.length > 1 &&
      element(
        "p.hint",
        {},
        "Each table is ranked by itself: their runs were played under different conditions.",
      ),
    groups.map((entries) => groupSection(entries, closedTables)),
    faults.length > 0 && faultSection(faults),
    marks.size > 0 &&
      element(
        "dl.key",
        {},
        [...marks].map((mark) => [
          element("dt", {}, markChip(mark)),
          element("dd", {}, MARKS[mark]),
        ]),
      ),
  );
}

function groupSection(entries, closedTables) {
  const { conditions, levels, pack_size: packSize } = entries[0].card;
  const count = levels.length < packSize ? `${levels.length} of ${packSize}` : levels.length;
  const title = `${conditions.game} · ${conditions.pack ?? "real game"}`;
  const id = conditions.run_id;
  const ontoggle = ({ target }) => (target.open ? closedTables.delete(id) : closedTables.add(id));
  return element(
    "section.panel.group",
    {},
    element("h2", {}, title, element("small", {}, `${count} ${count === 1 ? "level" : "levels"}`)),
    conditionChips(conditions, entries[0].card),
    table(
      "leaderboard",
      ["#", "Run", "Solved, with 95% interval", "Efficiency, with 95% interval", ""],
      entries.map(leaderboardRow),
    ),
    element(
      "details",
      { open: !closedTables.has(id), ontoggle },
      element(
        "summary",
        {},
        "Level by level",
        element("small", {}, "total steps; a stronger green is nearer par; click for the replay"),
      ),
      table(
        "levels",
        ["Level", "Par", ...entries.map(entryName)],
        levels.map((level, at) => levelRow(level, at, entries)),
      ),
    ),
  );
}

function table(kind, headings, rows) {
  const head = element(
    "tr",
    {},
    headings.map((heading) => element("th", { scope: "col" }, heading)),
  );
  const whole = element(
    `table.${kind}`,
    {},
    element("thead", {}, head),
    element("tbody", {}, rows),
  );
  return element("div.scroller", {}, whole);
}

function entryName({ card }) {
  const id = card.conditions.run_id;
  return element(
    "span.name",
    { title: id },
    card.agent ?? id,
    card.agent && element("small", {}, id),
  );
}

function leaderboardRow(entry) {
  const { card, replays } = entry;
  const failures = [...DATA.agent_faults, "invalid"].filter((status) => card.statuses[status]);
  const name = entryName(entry);
  return element(
    "tr",
    {},
    element("td.rank", {}, entry.rank),
    element(
      "th",
      { scope: "row" },
      replays.length ? element("a", { href: linkTo({ run: replays[0] }) }, name) : name,
    ),
    element(
      "td",
      {},
      gauge(
        card.share_solved,
        card.share_solved_interval,
        percent,
        `${card.solved}/${card.trial_count}`,
      ),
    ),
    element("td", {}, gauge(card.mean_efficiency, card.mean_efficiency_interval, decimal)),
    element(
      "td",
      {},
      element(
        "div.chips",
        {},
        entry.marks.map(markChip),
        failures.map((status) =>
          element("span.chip.bad", {}, `${card.statuses[status]} ${spaced(status)}`),
        ),
        source.isLive &&
          entry.latest &&
          element("a.chip", { href: linkTo({ run: entry.latest, follow: 1 }) }, "follow"),
      ),
    ),
  );
}

function gauge(value, interval, format, count) {
  if (value == null) return element("small", {}, "no par");
  const [low, high] = interval;
  const range = element("i.range", {
    style: { left: `${low * 100}%`, width: `${(high - low) * 100}%` },
  });
  const point = element("i.point", { style: { left: `${value * 100}%` } });
  return element(
    "div.gauge",
    {},
    element("b", {}, format(value)),
    element("span.track", {}, range, point),
    element("small", {}, `${format(low)}–${format(high)}`, count && ` · ${count}`),
  );
}

function levelRow(level, at, entries) {
  const cell = (entry) =>
    entry.card.levels[at].trials.map((trial) => trialLink(trial, level, entry));
  return element(
    "tr",
    {},
    element(
      "th",
      { scope: "row" },
      levelTitle(level),
      level.band && element("small", {}, level.band),
    ),
    element("td.par", {}, level.par ?? "–"),
    entries.map((entry) => element("td", {}, element("div.trials", {}, cell(entry)))),
  );
}

function trialLink(trial, level, entry) {
  const marks = trial.marks.filter((mark) => mark !== "unproctored");
  const [kind, label] = trialLabel(trial);
  const facts = [
    `${spaced(trial.status)}, ${trial.total_steps} steps in all`,
    trial.solved && `best pass ${trial.score_steps} steps`,
    trial.efficiency != null && `efficiency ${decimal(trial.efficiency)}`,
    trial.detail,
    ...trial.marks,
  ];
  const playable = kind !== "unplayed" && entry.replays.includes(trial.run_id);
  const href = playable && linkTo({ run: trial.run_id, level: level.level });
  const link = element(
    `a.trial.${kind}`,
    { href, title: facts.filter(Boolean).join("; ") },
    label,
    marks.map(markChip),
  );
  link.style.setProperty("--strength", `${12 + 48 * (trial.efficiency ?? 0.5)}%`);
  return link;
}

function trialLabel({ status, solved, total_steps: steps }) {
  if (solved) return ["solved", `✓ ${steps}`];
  if (status === "unplayed") return ["unplayed", "–"];
  if (status === "interrupted") return ["open", `… ${steps}`];
  if (status === "unsolved" || status === "out_of_steps") return ["unsolved", `✗ ${steps}`];
  return ["fault", spaced(status)];
}

function faultSection(faults) {
  const item = ({ message, run_id: run }) =>
    element(
      "li",
      {},
      message,
      " ",
      run && element("a", { href: linkTo({ run }) }, "Replay as far as the fault"),
    );
  return element(
    "section.panel.faults",
    {},
    element("h2", {}, "Not scored"),
    element("ul", {}, faults.map(item)),
  );
}
