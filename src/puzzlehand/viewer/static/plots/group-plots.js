// Under a ranking: its entries' scores against depth, and against cost.

function groupPlots(group) {
  const plots = [
    depthPlot(group, "Share solved", "share_solved", percent),
    depthPlot(group, "Efficiency", "mean_efficiency", decimal),
    costPlot(group),
  ].filter(Boolean);
  if (plots.length === 0) return null;
  const { rows, curves } = group;
  const item = (row, number) =>
    element(
      `li.keyed.${seriesClass(number)}.${row.rank ? "" : "partial"}`,
      {},
      row.id,
      element("small", {}, " ", row.rank ? halfDepthNote(row.card.half_depth) : "unfinished"),
    );
  const others = rows.length - curves.length;
  return [
    element(
      "ul.plot-key",
      {},
      rows.slice(0, curves.length).map(item),
      others > 0 && element("li.keyed.uncoloured", {}, `${others} more, plotted only by cost`),
    ),
    element("div.plots", {}, plots),
  ];
}

function halfDepthNote(half) {
  if (!half) return null;
  if (half.depth != null) return `solves half at depth ${half.depth}`;
  return `solves ${half.verdict === "beyond the ladder" ? "over" : "under"} half at every depth`;
}

function depthPlot({ rows, axis, curves }, name, field, format) {
  const series = curves.map((curve, number) => {
    const point = ({ x, levels, [field]: y, [`${field}_interval`]: interval }) => {
      const where = `${axis} ${+x.toFixed(1)}, ${plural(levels, "level")}`;
      const title = `${rows[number].id}: ${withInterval(y, interval, format)} at ${where}`;
      return { x: Math.max(1, x), y, interval, title };
    };
    return {
      number,
      points: curve.filter((each) => each[field] != null).map(point),
      isPartial: !rows[number].rank,
      shift: 4 * (number - (curves.length - 1) / 2), // so that equal scores do not hide each other
    };
  });
  if (series.every(({ points }) => points.length < 2)) return null;
  const values = series.flatMap(({ points }) => points.map(({ x }) => x));
  const across = ratioAxis(axis, values, compact);
  return plot(`${name} against ${axis}`, across, shareAxis(format), series);
}

/** By tokens, if that lets more entries in: some clients give no price. */
function costPlot({ rows }) {
  const scored = rows.filter(({ card }) => card.share_solved != null);
  const count = (measure) => scored.filter(({ card }) => measure(card) > 0).length;
  const [name, measure, format] =
    count(tokensOf) > count(costOf) ? ["tokens", tokensOf, compact] : ["cost", costOf, dollars];
  const series = scored.flatMap((row) => {
    const [x, y, interval] = [
      measure(row.card),
      row.card.share_solved,
      row.card.share_solved_interval,
    ];
    const title = x > 0 && `${row.id}: ${withInterval(y, interval, percent)} for ${format(x)}`;
    const points = [{ x, y, interval, title }];
    return x > 0 ? { number: rows.indexOf(row), points, isPartial: !row.rank } : [];
  });
  if (series.length === 0) return null;
  const values = series.map(({ points }) => points[0].x);
  const across = ratioAxis(`${name} per trial`, values, format);
  return plot(`Share solved against ${name}`, across, shareAxis(percent), series);
}

function withInterval(value, interval, format) {
  return `${format(value)} (${interval.map(format).join("–")})`;
}
