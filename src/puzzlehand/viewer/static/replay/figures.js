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
