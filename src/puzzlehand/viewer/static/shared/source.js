// Where the runs come from: the file itself, or the server that sent the page.

const DATA = JSON.parse(document.getElementById("data").textContent);

/** What was asked for is not there, which is not the same as a server that is lost. */
class NotFound extends Error {}

class SavedSource {
  isLive = false;

  constructor(saved) {
    this.saved = saved;
  }

  async standings() {
    return this.saved.standings;
  }

  /** The bench or run of this id, or the bench that it is a trial of. Null if it has no score. */
  async entry(id) {
    return this.saved.entries.find((each) => each.id === id || each.replays.includes(id)) ?? null;
  }

  async outline(runId) {
    return this.#run(runId).outline;
  }

  async chunk(runId, number) {
    const { chunks, calls } = this.#run(runId);
    const chunk = chunks[number];
    const listed = calls.slice(chunk.first_call, chunk.end_call);
    return { ...chunk, calls: listed, tiles: this.saved.tiles };
  }

  async exchange(runId, call) {
    return this.#run(runId).exchanges[call] ?? {};
  }

  async history(runId) {
    return this.#run(runId).history;
  }

  async comparison(a, b) {
    const found = this.saved.comparisons.find((it) => it.a.run_id === a && it.b.run_id === b);
    if (found) return found;
    throw new NotFound(
      `This file does not compare “${a}” with “${b}”. They have no scored level in common, or the ` +
        "file holds too many runs to compare them all: save a page of these two alone.",
    );
  }

  /** Those of the frames from `first` up to `end`. The answer's own `end` may come sooner. */
  async landmarks(runId, first, end) {
    const { landmarks } = this.#run(runId);
    return { end, landmarks: landmarks.filter(({ frame }) => first <= frame && frame < end) };
  }

  #run(runId) {
    const run = this.saved.runs.find(({ outline }) => outline.run_id === runId);
    if (!run) throw new NotFound(`This file holds no run “${runId}”.`);
    return run;
  }
}

class ServedSource {
  isLive = true;
  standings = () => this.#json("standings", {});
  entry = (run) => this.#json("entry", { run });
  outline = (run) => this.#json("outline", { run });
  chunk = (run, number) => this.#json("chunk", { run, number });
  exchange = (run, number) => this.#json("exchange", { run, number });
  history = (run) => this.#json("history", { run });
  comparison = (run, other) => this.#json("comparison", { run, other });
  landmarks = (run, number, end) => this.#json("landmarks", { run, number, end });

  async request(path, query, signal) {
    const response = await fetch(`${path}?${new URLSearchParams(query)}`, { signal }).catch(() => {
      throw new Error("The server does not answer. Is puzzlehand view still running?");
    });
    if (!response.ok) throw new NotFound(await response.text());
    return response;
  }

  async #json(path, query) {
    return (await this.request(path, query)).json();
  }
}

const source = DATA.saved ? new SavedSource(DATA.saved) : new ServedSource();
