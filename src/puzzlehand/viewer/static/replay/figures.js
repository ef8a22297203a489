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
    figure("total steps", total),
    figure("par", parOf(visit.place)),
  ];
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
  const when = exchange.usage ? "so far" : "in all";
  return [
    read != null && written != null && figure(`tokens ${when}`, compact(read + written)),
    cost != null && figure(`cost ${when}`, dollars(cost)),
  ];
}
