// What a score must be read with: its conditions and its marks.

const MARKS = {
  unproctored:
    "Not played under bench or a locked server, so the agent may have scouted in another run.",
  unsealed: "Nothing kept the agent from the runs, the pack or the solver, so it may have looked.",
  unverified: "The real game changed without the agent during a pass.",
  replayed: "A pass came from a stored route.",
  searched: "A search had given the agent a route on that level.",
  unconfirmed:
    "Today's simulator could not repeat a pass, which keeps its score. The replay says why.",
  unfinished: "Some trials have no score yet. The figures are over the rest, and there is no rank.",
};

/** The conditions that get a chip. The rest, such as hashes and versions, are folded away. */
const PLAIN_CONDITIONS = ["assist", "backend", "limits", "sealed", "one sitting", "campaign"];

function markChip(mark) {
  return element("span.chip.mark", { title: MARKS[mark] }, mark);
}

/** `conditions` maps a name to its value, both as they are to be read. It lacks any "no". */
function conditionChips(conditions, marks = []) {
  const { proctored, ...facts } = conditions;
  const chip = (name) =>
    element("span.chip", {}, name, facts[name] !== "yes" && element("b", {}, ` ${facts[name]}`));
  const folded = Object.entries(facts).filter(([name]) => !PLAIN_CONDITIONS.includes(name));
  return element(
    "div.chips.conditions",
    {},
    proctored ? element("span.chip.good", {}, "proctored") : markChip("unproctored"),
    marks.filter((mark) => mark !== "unproctored").map(markChip),
    PLAIN_CONDITIONS.filter((name) => name in facts).map(chip),
    element("details.fold", {}, element("summary", {}, "details"), definitions("facts", folded)),
  );
}

/** The names of the conditions in which two tables differ. */
function differences(ours, theirs) {
  const names = Object.keys({ ...ours, ...theirs }).filter((name) => ours[name] !== theirs[name]);
  return names.filter((name) => !(name === "levels hash" && names.includes("levels")));
}
