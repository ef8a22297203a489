// Has the server make a GIF of the visit on show, tells how that goes, and saves it.

class GifButton {
  node = button("gif", "GIF", "Save this level's replay", () => this.#press());
  status = element("small.gif-status", { id: "gif-status", role: "status" });
  #making = null;

  constructor(signal) {
    signal.addEventListener("abort", () => this.#making?.abort());
  }

  show({ outline, visit }) {
    this.query = { run: outline.run_id, number: outline.visits.indexOf(visit) };
  }

  async #press() {
    if (this.#making) return this.#making.abort();
    const { signal } = (this.#making = new AbortController());
    update(this.node, "Cancel");
    update(this.status, "Making the GIF…");
    try {
      update(this.status, await this.#make(signal));
    } catch (error) {
      update(this.status, signal.aborted ? "" : error.message);
    }
    update(this.node, "GIF");
    this.#making = null;
  }

  async #make(signal) {
    const response = await source.request("gif", { ...this.query, theme: currentTheme() }, signal);
    for await (const message of jsonLines(response)) {
      if (message.error) throw new Error(message.error);
      if (message.gif) {
        element("a", {
          href: `data:image/gif;base64,${message.gif}`,
          download: message.name,
        }).click();
        return `Saved ${message.name}. ${message.skipping}`;
      }
      update(this.status, `Making the GIF: ${percent(message.done / message.total)}`);
    }
    throw new Error("The GIF was not finished. The terminal of puzzlehand view may say why.");
  }
}

async function* jsonLines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part; !(part = await reader.read()).done;) {
    const lines = part.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}
