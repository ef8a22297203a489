// The slider over a visit's moves, with marks for rule changes, undos and restarts.

const LANDMARK_NAMES = { rule: "rule change", undo: "undo", restart: "restart" };
const LANDMARK_SLOTS = 250; // of one kind: more would lie on each other

class Slider {
  #input = element("input", { type: "range", "aria-label": "Move" });
  #strip = element("div.landmarks");
  node = element("div.slider", {}, this.#input, this.#strip);
  key = element("small.landmark-key");
  /** The landmarks of one visit, known up to the frame `end`. */
  #found = null;

  constructor(onSeek) {
    this.onSeek = onSeek;
    this.#input.oninput = () => onSeek(+this.#input.value);
  }

  show({ outline, visit, frame }) {
    Object.assign(this.#input, { min: visit.first, max: visit.last, value: frame });
    const id = JSON.stringify([outline.run_id, outline.edition, visit.first]);
    if (this.#found?.id !== id) {
      this.#found = { id, runId: outline.run_id, visit, end: visit.first, landmarks: [] };
      this.#draw();
    }
    this.#found.visit = visit;
    this.#fetch().catch(() => {}); // the playback reports a lost server, and shows again
  }

  /** Goes to the nearest landmark before (-1) or after (1) this frame. */
  step(frame, by) {
    const frames = this.#found.landmarks.map((each) => each.frame);
    const next = by > 0 ? frames.find((it) => it > frame) : frames.findLast((it) => it < frame);
    if (next !== undefined) this.onSeek(next);
  }

  #fetch = oneAtATime(async () => {
    const found = this.#found;
    while (found === this.#found && found.end <= found.visit.last && this.node.isConnected) {
      const { landmarks, end } = await source.landmarks(
        found.runId,
        found.end,
        found.visit.last + 1,
      );
      Object.assign(found, { end, landmarks: found.landmarks.concat(landmarks) });
      this.#draw();
    }
  });

  #draw() {
    const { visit, landmarks } = this.#found;
    const [marks, kinds] = [new Map(), new Set()];
    for (const { frame, kind } of landmarks) {
      const share = (frame - visit.first) / Math.max(1, visit.last - visit.first);
      const slot = `${kind} ${Math.round(share * LANDMARK_SLOTS)}`;
      kinds.add(kind);
      if (marks.has(slot)) continue;
      const title = `Move ${frame - visit.first}: ${LANDMARK_NAMES[kind]}`;
      const [style, onclick] = [{ left: `${share * 100}%` }, () => this.onSeek(frame)];
      marks.set(slot, element(`i.landmark.${kind}`, { title, style, onclick }));
    }
    update(this.#strip, [...marks.values()]);
    const sample = ([kind, name]) =>
      kinds.has(kind) && element("span", {}, element(`i.sample.${kind}`), name);
    update(this.key, Object.entries(LANDMARK_NAMES).map(sample));
  }
}
