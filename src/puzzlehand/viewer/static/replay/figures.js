// The last move, and the step counts so far.

function figure(name, value) {
  const parts = [element("small", {}, `${name} `), element("b", {}, value)];
  return element("span.figure", { title: MEANINGS[name] }, parts);
}

function moveFigures({ passed, action, no_change: noChange, steps, total_steps: total, visit }) {
  return [
    passed && element("span.chip.good", {}, "solved"),
    element("span.chip.action", {}, action, noChange && " (no change)"),
    figure("steps", steps),
    !visit.place.is_map && [figure("total steps", total), figure("par", parOf(visit.place))],
  ];
}

/** Of a campaign. A kind of which its world has none is left out. */
function achievedFigures(achieved, totals) {
  if (!totals) return null;
  const count = (kind) =>
    totals[kind] > 0 && figure(kind, `${achieved[kind] ?? 0}/${totals[kind]}`);
  return ACHIEVEMENTS.map(count);
}

/** Most clients tell their usage only as they end, and until then a replay gives the whole. */
function usageFigures({ exchange, outline }) {
  const {
    input_tokens: read,
    output_tokens: written,
    cost_usd: cost,
  } = {
    ...(exchange.usage ?? outline.usage),
  };
  const hasTokens = read != null && written != null;
  const when = exchange.usage ? "so far" : "in all";
  return [
    (hasTokens || cost != null) && element("small", {}, `${when}: `),
    hasTokens && figure("tokens", compact(read + written)),
    cost != null && element("b", {}, dollars(cost)),
  ];
}
