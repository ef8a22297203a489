// Where the runs come from: the file itself, or the server that sent the page.

const POLL_MS = 600;

class SavedSource {
  isLive = false;

  constructor(saved) {
    this.saved = saved;
  }

  async standings() {
    return this.saved.standings;
  }

  async outline(runId) {
    return this.#run(runId).outline;
  }

  async reel(runId, number) {
    const { reels, calls } = this.#run(runId);
    const reel = reels[number];
    return { ...reel, calls: calls.slice(reel.first_call, reel.end_call), tiles: this.saved.tiles };
  }

  #run(runId) {
    const run = this.saved.runs.find(({ outline }) => outline.run_id === runId);
    if (!run) throw new Error(`This file holds no run “${runId}”.`);
    return run;
  }
}

class ServedSource {
  isLive = true;

  standings() {
    return this.#get("standings", {});
  }

  outline(run) {
    return this.#get("outline", { run });
  }

  reel(run, number) {
    return this.#get("reel", { run, number });
  }

  async #get(path, query) {
    const response = await fetch(`${path}?${new URLSearchParams(query)}`).catch(() => {
      throw new Error("The server does not answer. Is puzzlehand view still running?");
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
}

const source = DATA.saved ? new SavedSource(DATA.saved) : new ServedSource();

/** Calls `update` now, and on a served page again and again until `signal` aborts. */
async function keepUpdating(signal, update) {
  do {
    try {
      await update();
      showTrouble("");
    } catch (error) {
      showTrouble(error.message);
    }
    await sleep(POLL_MS);
  } while (source.isLive && !signal.aborted);
}
