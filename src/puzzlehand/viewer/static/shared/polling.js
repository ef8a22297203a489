// Asking the server again and again, and saying so when that fails.

const LONGEST_REST_MS = 8000;
const troubles = new Map();

/** Shows `message` across the top of the page, until the same `owner` gives null. */
function showTrouble(owner, message) {
  if (message) troubles.set(owner, message);
  else troubles.delete(owner);
  update(document.getElementById("trouble"), [...new Set(troubles.values())].join(" "));
}

/**
 * Calls `work` now, and on a served page again after each pause until `signal` aborts. A pause is
 * `pauseMs`, and `restShare` times as long as the work took, which spares a server with much to do.
 */
async function keepUpdating(signal, { pauseMs, restShare = 0 }, work) {
  do {
    const start = performance.now();
    try {
      await work();
      showTrouble(work, null);
    } catch (error) {
      showTrouble(work, error.message);
    }
    if (!source.isLive) return;
    const rest = Math.min(LONGEST_REST_MS, restShare * (performance.now() - start));
    await new Promise((resolve) => setTimeout(resolve, pauseMs + rest));
  } while (!signal.aborted);
  showTrouble(work, null);
}

/** Wraps async `work` so that calls never overlap: those made meanwhile become one more. */
function oneAtATime(work) {
  let [busy, again] = [false, false];
  return async () => {
    again = true;
    if (busy) return;
    busy = true;
    try {
      while (again) {
        again = false;
        await work();
      }
    } finally {
      busy = false;
    }
  };
}
