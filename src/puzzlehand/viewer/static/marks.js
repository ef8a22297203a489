// What a score must be read with: its conditions and its marks.

const MARKS = {
  unproctored:
    "Not played under bench or a locked server, so the agent may have scouted in another run.",
  unverified: "The real game changed without the agent during a pass.",
  replayed: "A pass came from a stored route.",
  unconfirmed: "This machine could not repeat a pass on the simulator. The replay says why.",
  unfinished: "Some trials are still to be played, and count as 0 so far.",
};

function markChip(mark) {
  return element("span.chip.mark", { title: MARKS[mark] }, mark);
}

function conditionChips(conditions, card = {}) {
  const facts = {
    assist: conditions.assist,
    backend: conditions.backend,
    "pack hash": conditions.pack_hash,
    version: conditions.version,
    rules: conditions.rules_version,
    seed: conditions.seed,
    limits: card.max_steps && `${card.max_steps} steps, ${card.max_seconds} s`,
  };
  return element(
    "div.chips",
    {},
    conditions.proctored ? element("span.chip.good", {}, "proctored") : markChip("unproctored"),
    Object.entries(facts)
      .filter(([, value]) => value != null)
      .map(([name, value]) => element("span.chip", {}, `${name} `, element("b", {}, value))),
  );
}
