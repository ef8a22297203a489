// The levels that a campaign has entered, and the attempts at one of them.

/** For each place that was entered: its attempts, and the `map` from which it was first entered. */
function attemptsByPlace(places, attempts) {
  const entered = [];
  let map = places.find((place) => place.is_map); // a world may open in one of its levels
  attempts.forEach((attempt, index) => {
    const place = places[attempt.place];
    const found = (entered[attempt.place] ??= { place, map, attempts: [] });
    found.attempts.push({ ...attempt, ending: endingOf(attempt, attempts[index + 1]) });
    if (place.is_map) map = place;
  });
  return entered;
}

function endingOf({ passed, outcome, place }, next) {
  if (passed) return "solved";
  if (outcome) return `ended by ${outcome}`;
  if (!next) return "the latest";
  return next.place === place ? "restarted" : "left";
}

function attemptList(run, level, entered) {
  const heading = element("h3", {}, "Attempts");
  const hint = (words) => element("p.hint", {}, words);
  if (!level) return [heading, hint("Click a level on the map, or in the list below.")];
  const found = entered.find(({ place }) => place.level === level);
  if (!found) return [heading, element("h2", {}, level), hint("The agent has not entered it.")];
  const item = ({ first, steps, ending, passed }, index) =>
    element(
      "li",
      {},
      element(
        "a.row",
        { href: linkTo({ run, frame: first }), title: "Replay this attempt" },
        element("span", {}, `Attempt ${index + 1}`),
        element("small", {}, plural(steps, "step")),
        element(`span.chip.${passed ? "good" : ""}`, {}, ending),
      ),
    );
  const counts = [
    figure("total steps", found.attempts.at(-1).total_steps),
    figure("par", parOf(found.place)),
  ];
  return [
    heading,
    element("h2", {}, levelTitle(found.place)),
    element("div.figures", {}, counts),
    element("ol.rows", { "data-key": level }, found.attempts.map(item)),
  ];
}

/** Under the map of each. `onChoose` is told the id of a level. */
function enteredLevels(entered, chosen, onChoose) {
  const levels = entered.filter(({ place }) => !place.is_map);
  const item = ({ place, map, attempts }) => {
    const isSolved = attempts.some(({ passed }) => passed);
    const total = attempts.at(-1).total_steps;
    return element(
      "li",
      { "data-key": place.level },
      element(
        "button.row",
        {
          type: "button",
          "aria-current": place.level === chosen && "true",
          onclick: () => onChoose(place.level),
        },
        element("span", {}, levelTitle(place)),
        element("small", {}, plural(attempts.length, "attempt")),
        element(
          `span.chip.${isSolved ? "good" : ""}`,
          { title: "total steps" },
          `${isSolved ? "✓" : "✗"} ${total}`,
        ),
      ),
    );
  };
  const group = ([map, members]) => [
    map && element("li.divider", { "data-key": `map ${map.level}` }, map.name || map.level),
    members.map(item),
  ];
  return [
    element("h3", {}, `Levels entered: ${levels.length}`),
    element("ol.rows", {}, [...Map.groupBy(levels, ({ map }) => map)].map(group)),
  ];
}
