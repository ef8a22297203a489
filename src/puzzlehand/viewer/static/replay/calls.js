// The list of tool calls beside a replay.

const CALLS_EACH_SIDE = 40;
const EXIT_CODES = [null, "failed", "refused", "budget spent"];

class CallList {
  node = element("ol.calls");
  #shown = null;

  constructor(onChoose) {
    this.onChoose = onChoose;
  }

  show({ chunk, call: current, outline }) {
    const before = this.#shown;
    if (before?.chunk === chunk && before.current === current) return;
    this.#shown = { chunk, current, runId: outline.run_id };
    const first = Math.max(chunk.first_call, current - CALLS_EACH_SIDE);
    const end = Math.min(chunk.first_call + chunk.calls.length, first + 2 * CALLS_EACH_SIDE);
    const items = [];
    let visit = null;
    for (let number = first; number < end; number++) {
      const call = chunk.calls[number - chunk.first_call];
      const here = outline.visits.findLast((each) => each.first <= call.last);
      if (here !== visit) items.push(element("li.divider", {}, levelTitle((visit = here).place)));
      items.push(this.#item(call, number, current));
    }
    update(this.node, items.length ? items : element("li.hint", {}, "No tool has been called."));
    // A run that grows must not scroll the list under someone who is reading it.
    if (before?.current !== current || before.runId !== outline.run_id)
      this.#centre(this.node.querySelector(".current"));
  }

  #centre(item) {
    if (!item) return;
    const slack = Math.max(0, this.node.clientHeight - item.offsetHeight);
    this.node.scrollTop = item.offsetTop - slack / 2;
  }

  #item(call, number, current) {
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
      `li.call.${when}`,
      {
        "data-key": number,
        onclick: () => document.getSelection().isCollapsed && this.onChoose(number, call),
      },
      element(
        "div.heading",
        { title: new Date(call.at * 1000).toLocaleString() },
        element("small", {}, number + 1),
        element("b", {}, tool ?? "playing…"),
        verdicts,
        trouble && element("span.chip.bad", {}, trouble),
      ),
      element("div.arguments", {}, Object.entries(given).map(pair)),
      checks.map((check) => checkDetails(check, number === current)),
      remarks.map((remark) => element("p.remark", {}, remark)),
    );
  }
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
