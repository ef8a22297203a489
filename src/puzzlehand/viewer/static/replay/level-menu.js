// The menu of a run's visits to levels, and around them the other trials of its bench.

class LevelMenu {
  node = element("select", { id: "level", "aria-label": "Level" });
  #choices = [];
  #shown = {};

  /** `onChoose` gets `{run}`, with the `visit` if that run is the one on show. */
  constructor(onChoose) {
    this.onChoose = onChoose;
    this.node.onchange = () => onChoose(this.#choices[this.node.selectedIndex]);
  }

  show({ outline, visit }, entry) {
    if (this.#shown.outline !== outline || this.#shown.entry !== entry) {
      this.#shown = { outline, entry };
      this.#choices = levelChoices(outline, entry);
      const option = ({ label, passed }) => element("option", {}, label, passed && " ✓");
      update(this.node, this.#choices.map(option));
    }
    const index = this.#choices.findIndex((choice) => choice.visit === visit);
    // Setting it anew would move the highlight of a menu that is open.
    if (this.node.selectedIndex !== index) this.node.selectedIndex = index;
  }

  step(by) {
    const choice = this.#choices[this.node.selectedIndex + by];
    if (choice) this.onChoose(choice);
  }
}

function levelChoices({ run_id: run, visits }, entry) {
  const stays = new Map();
  const own = (suffix) =>
    visits.map((visit) => {
      const title = levelTitle(visit.place) + suffix;
      stays.set(title, (stays.get(title) ?? 0) + 1);
      const label = stays.get(title) > 1 ? `${title}, visit ${stays.get(title)}` : title;
      return { run, visit, label, passed: visit.passed };
    });
  if (!entry?.card.agent || entry.card.conditions.campaign || !entry.replays.includes(run))
    return own("");
  const playable = new Set(entry.replays);
  const seen = new Set();
  return entry.card.levels.flatMap((level) =>
    level.trials.flatMap((trial) => {
      if (!playable.has(trial.run_id) || seen.has(trial.run_id)) return [];
      seen.add(trial.run_id);
      const suffix = level.trials.length > 1 ? `, trial ${trial.repeat}` : "";
      if (trial.run_id === run) return own(suffix);
      return { run: trial.run_id, label: levelTitle(level) + suffix, passed: trial.solved };
    }),
  );
}
