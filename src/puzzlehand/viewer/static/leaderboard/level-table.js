// One group's scores level by level. They are fetched only for the entries on show.

const ENTRIES_A_PAGE = 10;

class LevelTable {
  #page = 0;
  /** By id: the `entry` with its levels, and the `version` of its row that it was fetched for. */
  #fetched = new Map();

  constructor(isOpen, onChange) {
    Object.assign(this, { isOpen, onChange });
  }

  /** Returns whether there is anything new to show. */
  async load(group) {
    const fetched = new Map();
    let isNew = false;
    for (const { id, version } of this.isOpen ? this.#rowsOnShow(group) : []) {
      const known = this.#fetched.get(id);
      isNew ||= known?.version !== version;
      fetched.set(
        id,
        known?.version === version ? known : { version, entry: await source.entry(id) },
      );
    }
    this.#fetched = fetched;
    return isNew;
  }

  render(group) {
    const entries = this.#rowsOnShow(group).flatMap(({ id }) => this.#fetched.get(id)?.entry ?? []);
    const ontoggle = ({ target }) => {
      if (this.isOpen === target.open || !target.isConnected) return;
      this.isOpen = target.open;
      this.onChange();
    };
    const [title, help] = group.conditions.campaign
      ? ["Trial by trial", "click for its maps and progress"]
      : ["Level by level", "total steps; a stronger green is nearer par; click for the replay"];
    return element(
      "details.by-level",
      { open: this.isOpen, ontoggle },
      element("summary", {}, title, element("small", {}, help)),
      group.rows.length > ENTRIES_A_PAGE && this.#pager(group),
      entries.length > 0 &&
        table(
          "levels",
          [
            ...(group.conditions.campaign ? ["World", ""] : ["Level", "Par"]),
            ...entries.map(entryName),
          ],
          levelRows(entries),
        ),
    );
  }

  #rowsOnShow({ rows }) {
    this.#page = clamp(this.#page, 0, Math.ceil(rows.length / ENTRIES_A_PAGE) - 1);
    return rows.slice(this.#page * ENTRIES_A_PAGE, (this.#page + 1) * ENTRIES_A_PAGE);
  }

  #pager(group) {
    const first = this.#page * ENTRIES_A_PAGE;
    const turn = (by) => () => {
      this.#page += by;
      this.onChange();
    };
    const last = first + this.#rowsOnShow(group).length;
    return element(
      "div.pager",
      {},
      button(null, "←", "Entries ranked higher", turn(-1)),
      element("small", {}, `entries ${first + 1} to ${last} of ${group.rows.length}`),
      button(null, "→", "Entries ranked lower", turn(1)),
    );
  }
}

function levelRows(entries) {
  const columns = entries.map(({ card, replays }) => ({
    levels: new Map(card.levels.map((level) => [level.level, level])),
    playable: new Set(replays),
  }));
  const levels = new Map(columns.flatMap((column) => [...column.levels]));
  return [...levels.values()].map((level) => {
    const cell = ({ levels: scores, playable }) => {
      const trials = scores.get(level.level)?.trials ?? [];
      const links = trials.map((trial) => trialLink(trial, level, playable.has(trial.run_id)));
      return element("td", {}, element("div.trials", {}, links));
    };
    const isWorld = entries[0].card.conditions.campaign;
    const band = level.band && element("small", {}, level.band);
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, isWorld ? level.name : levelTitle(level), band),
      element("td.par", { title: MEANINGS.par }, !isWorld && parOf(level)),
      columns.map(cell),
    );
  });
}

function trialLink(trial, level, playable) {
  const marks = trial.marks.filter((mark) => mark !== "unproctored");
  const [kind, label] = trialLabel(trial);
  const facts = [
    `${spaced(trial.status)}, ${trial.total_steps} steps in all`,
    trial.score_steps != null && `best pass ${trial.score_steps} steps`,
    trial.efficiency != null && `efficiency ${decimal(trial.efficiency)}`,
    trial.detail,
    ...trial.marks,
  ];
  const place = trial.campaign
    ? { campaign: trial.run_id }
    : { run: trial.run_id, level: level.level };
  const href = playable && kind !== "unplayed" && linkTo(place);
  const style = { "--strength": `${12 + 48 * (trial.efficiency ?? 0.5)}%` };
  const title = facts.filter(Boolean).join("; ");
  const key = `${trial.run_id} ${level.level}`;
  return element(
    `a.trial.${kind}`,
    { href, title, style, "data-key": key },
    label,
    marks.map(markChip),
  );
}

function trialLabel({ status, scored, solved, campaign, total_steps: steps }) {
  if (campaign && scored)
    return [
      solved ? "solved" : "unsolved",
      `${outOf(campaign, "wins")} wins in ${plural(steps, "step")}`,
    ];
  if (solved) return ["solved", `✓ ${steps}`];
  if (status === "unplayed") return ["unplayed", "–"];
  if (status === "skipped") return ["unplayed", status];
  if (status === "interrupted") return ["open", `… ${steps}`];
  if (DATA.failed_statuses.includes(status)) return ["fault", spaced(status)];
  if (status === "timed_out") return ["unsolved", `✗ ${steps}, timed out`];
  return ["unsolved", `✗ ${steps}`];
}
