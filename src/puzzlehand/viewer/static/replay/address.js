// Keeps the address a link to what is shown.

const ADDRESS_MS = 320; // Safari allows 100 changes in 30 seconds

class Address {
  #wanted = null;
  #written = location.hash;
  #resting = false;

  constructor(signal) {
    this.signal = signal;
    // Before a link is followed, so that Back finds what was left.
    addEventListener("click", () => this.#write(), { capture: true, signal });
  }

  /** May be called at every frame. */
  keep(parameters) {
    this.#wanted = linkTo(parameters);
    if (!this.#resting) this.#write();
  }

  /** Leaves the present address for Back to return to. */
  push(parameters) {
    this.#write();
    history.pushState(null, "", (this.#wanted = linkTo(parameters)));
    this.#written = location.hash;
  }

  #write() {
    // A link that was just followed changes the address before this view hears of it.
    const isOurs = !this.signal.aborted && location.hash === this.#written;
    this.#resting = isOurs && this.#wanted !== location.hash;
    if (!this.#resting) return;
    history.replaceState(null, "", this.#wanted);
    this.#written = location.hash;
    setTimeout(() => this.#write(), ADDRESS_MS);
  }
}
