// The entries of one group, best first.

function rankingTable(rows) {
  const heading = (name, meaning) => [name, element("small", {}, meaning)];
  const isCampaign = rows[0].card.conditions.campaign;
  const isMetered = rows.some(({ card }) => costOf(card) != null || tokensOf(card) != null);
  const headings = [
    "#",
    "Run",
    heading("Solved", "share of levels, with 95% interval"),
    heading("Efficiency", "par ÷ moves spent; 1 is best"),
    isCampaign ? heading("Clears", "and orbs") : heading("At par", "no waste"),
    isMetered && heading("Cost", "per trial"),
    "",
  ].filter((each) => each !== false);
  return table(
    "leaderboard",
    headings,
    rows.map((row) => rankingRow(row, isMetered, rows[row === rows[0] ? 1 : 0])),
  );
}

/** `rival` is the entry that its link compares it with. */
function rankingRow(row, isMetered, rival) {
  const { card, latest } = row;
  const failures = DATA.failed_statuses.filter((status) => card.statuses[status]);
  const failure = (status) =>
    element("span.chip.bad", {}, `${card.statuses[status]} ${spaced(status)}`);
  const { campaign } = card;
  const count = campaign ? outOf(campaign, "wins") : `${card.solved}/${card.scored_count}`;
  const name = latest
    ? element("a", { href: linkTo({ [viewOf(card)]: row.id }) }, entryName(row))
    : entryName(row);
  const follow = element("a.chip", { href: linkTo({ run: row.id, follow: 1 }) }, "follow");
  const solved = gauge(card.share_solved, card.share_solved_interval, percent, count);
  const compare =
    rival && element("a.chip", { href: linkTo({ compare: row.id, with: rival.id }) }, "compare");
  const atPar = card.share_at_par == null ? "–" : percent(card.share_at_par);
  const efficiency = gauge(card.mean_efficiency, card.mean_efficiency_interval, decimal);
  const warnings = element("div.chips", {}, row.marks.map(markChip), failures.map(failure));
  return element(
    "tr",
    { "data-key": row.id },
    element("td.rank", {}, row.rank ?? "–"),
    element("th", { scope: "row" }, name, warnings),
    element("td.score", { "data-name": "Solved" }, solved, unscoredNote(card)),
    element("td.score", { "data-name": "Efficiency" }, efficiency),
    card.conditions.campaign
      ? element("td.plain", { "data-name": "Clears" }, campaign ? clearsCell(campaign) : "–")
      : element("td.plain", { "data-name": "At par" }, element("b", {}, atPar)),
    isMetered && element("td.plain", { "data-name": "Cost" }, costCell(card)),
    element("td.notes", {}, element("div.chips", {}, source.isLive && latest && follow, compare)),
  );
}

/** The view in which an entry opens. */
function viewOf(card) {
  return card.conditions.campaign ? "campaign" : "run";
}

/** One count of a campaign's score, which over repeats is a mean. */
function outOf(campaign, kind) {
  return `${+campaign[kind].toFixed(1)}/${campaign[`total_${kind}`]}`;
}

function clearsCell(campaign) {
  const orbs = element("small", {}, ` ${outOf(campaign, "orbs")} orbs`);
  return element("span.with-note", {}, element("b", {}, outOf(campaign, "clears")), orbs);
}

/** How far the trials that have no score could still move the share solved. */
function unscoredNote({ scored_count: scored, trial_count: all, share_solved_bounds: bounds }) {
  if (scored === all || scored === 0) return null;
  const range = bounds.map(percent).join("–");
  return element("small.unscored", {}, `${all - scored} of ${all} not scored; with them, ${range}`);
}

/** Of a trial, on average. Null if no client said, and so for `tokensOf`. */
function costOf({ usage, usage_count: count }) {
  return usage.cost_usd == null ? null : usage.cost_usd / count;
}

function tokensOf({ usage: { input_tokens: read, output_tokens: written }, usage_count: count }) {
  return read == null || written == null ? null : (read + written) / count;
}

function costCell(card) {
  const [cost, tokens, perSolved] = [costOf(card), tokensOf(card), card.cost_per_solved];
  const title = [
    `From ${card.usage_count} of ${card.trial_count} trials.`,
    cost != null && `${dollars(card.usage.cost_usd)} in all.`,
    perSolved != null && `${dollars(perSolved)} for each one solved.`,
  ];
  return element(
    "span.with-note",
    { title: title.filter(Boolean).join(" ") },
    element("b", {}, cost == null ? "–" : dollars(cost)),
    tokens != null && element("small", {}, ` ${compact(tokens)} tokens`),
  );
}

function gauge(value, interval, format, count) {
  if (value == null) return element("small", {}, "not measured");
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
