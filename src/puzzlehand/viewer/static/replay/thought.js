// The agent's latest words, where there is no room for the list of calls.

/** What the agent last thought or said, up to the call on show. Failing that, its note or call. */
function latestThought({ chunk, call, exchange: { thought } }) {
  if (thought)
    return [
      element("h3", {}, thought.kind === "message" ? "Latest message" : "Latest thought"),
      element("div.ending", {}, element("p.words", {}, thought.text)),
    ];
  const calls = chunk.calls.slice(0, Math.max(0, call - chunk.first_call + 1));
  const latest = calls.findLast(({ tool, is_ending: isEnding }) => tool && !isEnding);
  const { note, ...given } = latest?.arguments ?? {};
  const asked = Object.entries(given).map(([name, value]) => `${spaced(name)} ${value}`);
  const words = latest ? [latest.tool, ...asked].join(" · ") : "No tool has been called.";
  return [
    element("h3", {}, note ? "Latest note" : "Latest call"),
    element("p.words", {}, breakingAtCommas(note || words)),
  ];
}
