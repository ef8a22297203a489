// The list beside a replay: each tool call, after what the model said on the way to it.

const CALLS_EACH_SIDE = 40;
const EXIT_CODES = [null, "failed", "refused", "budget spent"];

class CallList {
  node = element("ol.calls");
  #shown = null;

  constructor(onChoose) {
    this.onChoose = onChoose;
  }

  show({ chunk, call: current, outline, exchange }) {
    const before = this.#shown;
    if (before?.chunk === chunk && before.current === current && before.exchange === exchange)
      return;
    this.#shown = { chunk, current, exchange, runId: outline.run_id };
    const first = Math.max(chunk.first_call, current - CALLS_EACH_SIDE);
    const end = Math.min(chunk.first_call + chunk.calls.length, first + 2 * CALLS_EACH_SIDE);
    const items = [];
    let visit = null;
    for (let number = first; number < end; number++) {
      const call = chunk.calls[number - chunk.first_call];
      const here = outline.visits.findLast((each) => each.first <= call.before);
      if (here !== visit) items.push(element("li.divider", {}, levelTitle((visit = here).place)));
      items.push(this.#item(call, number, current, number === current ? exchange : call));
    }
    update(this.node, items.length ? items : element("li.hint", {}, "No tool has been called."));
    // A run that grows must not scroll the list under someone who is reading it.
    if (before?.current !== current || before.runId !== outline.run_id)
      centre(this.node.querySelector(".current"));
  }

  /** The current call has its texts in full, and any other their first words. */
  #item(call, number, current, { said = [], reply }) {
    const { tool, arguments: given = {}, checks = [], remarks = [], exit_code: exitCode } = call;
    const when = number === current ? "current" : number > current ? "later" : "";
    const verdicts = checks.map(({ passed }) =>
      passed
        ? element("span.chip.good", {}, "check passed")
        : element("span.chip.bad", {}, "check failed"),
    );
    const trouble = checks.length === 0 && EXIT_CODES[exitCode];
    const pair = ([name, value]) =>
      element("span", {}, element("small", {}, `${name} `), breakingAtCommas(value));
    return element(
      `li.call.${when}.${trouble ? "refused" : ""}`,
      {
        "data-key": number,
        onclick: ({ target }) =>
          document.getSelection().isCollapsed &&
          !(number === current && target.closest("details")) &&
          this.onChoose(number, call),
      },
      said.map(saying),
      element(
        "div.heading",
        { title: call.at && new Date(call.at * 1000).toLocaleString() },
        element("small", {}, number + 1),
        element("b", {}, tool ?? (call.at ? "playing…" : "…")),
        verdicts,
        trouble && element("span.chip.bad", {}, trouble),
      ),
      element("div.arguments", {}, Object.entries(given).map(pair)),
      checks.map((check) => checkDetails(check, number === current)),
      remarks.map((remark) => element("p.remark", {}, remark)),
      reply && element("pre.reply", { tabindex: 0, "aria-label": "The tool's reply" }, reply),
    );
  }
}

/** One entry of a transcript. The prompt is long and always alike, so it is folded. */
function saying({ kind, text, tool, failed }) {
  const label = element("small", {}, [kind, tool].filter(Boolean).join(" "), " ");
  if (kind === "prompt")
    return element("details.fold.prompt", {}, element("summary", {}, kind), element("p", {}, text));
  return element(`p.said.${kind}-said.${failed ? "failed" : ""}`, {}, label, text);
}

/** A long list of moves then wraps between moves, and not inside one. */
function breakingAtCommas(text) {
  return text.split(/(?<=,)/).map((part) => [part, element("wbr")]);
}

function checkDetails(check, inFull) {
  const observed = Object.entries(check.observed).filter(([, value]) => value !== "<none>");
  const rows = [
    ...(inFull
      ? [
          ["played", check.moves],
          ["expected", check.expected.join("; ")],
        ]
      : []),
    ["missing", check.missing.join("; ")],
    ...(inFull ? observed : []),
  ];
  const row = ([name, value]) => [
    element("dt", {}, spaced(name)),
    element(name === "missing" ? "dd.missing" : "dd", {}, value),
  ];
  return element("dl.check", {}, rows.filter(([, value]) => value).map(row));
}
