// The entries of one group, best first.

function rankingTable(rows) {
  const heading = (name, meaning) => [name, element("small", {}, meaning)];
  const headings = [
    "#",
    "Run",
    heading("Solved", "share of levels, with 95% interval"),
    heading("Efficiency", "par ÷ moves spent; 1 is best"),
    "",
  ];
  return table("leaderboard", headings, rows.map(rankingRow));
}

function rankingRow(row) {
  const { card, latest } = row;
  const failures = DATA.failed_statuses.filter((status) => card.statuses[status]);
  const failure = (status) =>
    element("span.chip.bad", {}, `${card.statuses[status]} ${spaced(status)}`);
  const count = `${card.solved}/${card.scored_count}`;
  const name = latest
    ? element("a", { href: linkTo({ run: row.id }) }, entryName(row))
    : entryName(row);
  const follow = element("a.chip", { href: linkTo({ run: row.id, follow: 1 }) }, "follow");
  const solved = gauge(card.share_solved, card.share_solved_interval, percent, count);
  const efficiency = gauge(card.mean_efficiency, card.mean_efficiency_interval, decimal);
  const chips = [row.marks.map(markChip), failures.map(failure), source.isLive && latest && follow];
  return element(
    "tr",
    { "data-key": row.id },
    element("td.rank", {}, row.rank ?? "–"),
    element("th", { scope: "row" }, name),
    element("td.score", { "data-name": "Solved" }, solved),
    element("td.score", { "data-name": "Efficiency" }, efficiency),
    element("td.notes", {}, element("div.chips", {}, chips)),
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
