// A campaign's wins, clears and orbs as it went on, and a slider that looks back in it.

const PROGRESS_PLOT = { height: 150, left: 40, right: 18, top: 8, bottom: 36 };
const MOST_LARGE_DOTS = 40; // of one kind: more would lie on each other

class ProgressPanel {
  #figures = element("div.figures", { id: "achieved" });
  #plot = element("div.progress-plot");
  #slider = element("input", { type: "range", min: 0, "aria-label": "Look back to an attempt" });
  #byTime = false;
  #shown = null;

  /** `onSeek` is told the frame to look back to, or null for the latest. */
  constructor(signal, onSeek) {
    this.#slider.oninput = () => {
      const { attempts } = this.#shown.history;
      const index = +this.#slider.value;
      onSeek(index === attempts.length - 1 ? null : attempts[index].last);
    };
    const onchange = ({ target }) => {
      this.#byTime = target.value === "time";
      this.#draw();
    };
    const option = (value) => element("option", { value }, `Progress over ${value}`);
    const menu = element("select", { id: "axis", "aria-label": "Plot", onchange });
    this.node = element(
      "section.panel.progress",
      {},
      element("div.heading", {}, fill(menu, ["steps", "time"].map(option)), this.#figures),
      this.#plot,
      element(
        "label.controls",
        {},
        element("small", {}, "Look back"),
        element("div.slider", {}, this.#slider),
      ),
    );
    addEventListener("resize", () => this.#draw(), { signal });
  }

  /** `index` is that of the attempt on show. */
  show(run, history, index, totals) {
    this.#shown = { run, history, index, totals };
    const { achieved, run_steps: steps } = history.attempts[index];
    Object.assign(this.#slider, { max: history.attempts.length - 1, value: index });
    const colour = (part, number) => part && element(`span.keyed.${seriesClass(number)}`, {}, part);
    update(
      this.#figures,
      achievedFigures(achieved, totals).map(colour),
      achieved.endings && figure("endings", achieved.endings.join(", ")),
      element(
        "span.figure",
        {},
        element("small", {}, "steps in all "),
        element("b", {}, steps.toLocaleString("en")),
      ),
    );
    this.#draw();
  }

  #draw() {
    if (!this.#shown) return;
    const { run, history, index, totals } = this.#shown;
    const { attempts } = history;
    const [unit, length] = this.#byTime ? timeUnit(attempts.at(-1).seconds) : ["steps", 1];
    const xOf = (attempt) => (this.#byTime ? attempt.seconds : attempt.run_steps) / length;
    const line = (kind, number) => {
      const points = staircase(run, history, kind, xOf, totals[kind]);
      const isCrowded = attempts.at(-1).achieved[kind] > MOST_LARGE_DOTS;
      return { number, points, radius: isCrowded ? 2 : 4 };
    };
    const series = ACHIEVEMENTS.flatMap((kind, number) => (totals[kind] ? line(kind, number) : []));
    const size = { ...PROGRESS_PLOT, width: Math.max(240, this.#plot.clientWidth) };
    const across = { ...countAxis(unit, xOf(attempts.at(-1))), now: xOf(attempts[index]) };
    update(this.#plot, plot("Progress", across, shareAxis(percent), series, size));
  }
}

function timeUnit(seconds) {
  if (seconds > 3 * 3600) return ["hours", 3600];
  return seconds > 180 ? ["minutes", 60] : ["seconds", 1];
}

/** The points of a line that rises where a count did. Each rise links to the move that earned it. */
function staircase(run, { places, attempts }, kind, xOf, total) {
  const points = [{ x: 0, y: 0 }];
  attempts.forEach(({ achieved }, index) => {
    const [before, y] = [points.at(-1).y, Math.min(1, (achieved[kind] ?? 0) / total)];
    if (y === before) return;
    // A gain is saved as play leaves the level, so it first shows on the attempt after.
    const earner = attempts[Math.max(0, index - 1)];
    const title = `${kind}: ${achieved[kind]} of ${total}, by ${levelTitle(places[earner.place])}`;
    const [x, href] = [xOf(earner), linkTo({ run, frame: earner.last })];
    points.push({ x, y: before }, { x, y, title, href });
  });
  return [...points, { x: xOf(attempts.at(-1)), y: points.at(-1).y }];
}
