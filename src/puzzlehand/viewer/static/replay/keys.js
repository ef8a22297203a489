// The keys that move a playback.

const KEY_HELP = "← → move · ↑ ↓ tool call · [ ] mark · PgUp PgDn level · Home End · Space play";

/** `more` maps further keys to their actions. */
function listenToKeys(playback, signal, more = {}) {
  const press = (event) => {
    const { position } = playback;
    const stride = event.shiftKey ? 10 : 1;
    const action = {
      ArrowLeft: () => playback.seek(position.frame - stride),
      ArrowRight: () => playback.seek(position.frame + stride),
      ArrowUp: () => playback.stepCall(-1),
      ArrowDown: () => playback.stepCall(1),
      Home: () => playback.seek(position.visit.first),
      End: () => playback.seek(position.visit.last),
      " ": () => playback.toggle("playing"),
      f: () => source.isLive && playback.toggle("following"),
      ...more,
    }[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || !position || isMeantForOther(event)) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", press, { signal });
}

function isMeantForOther(event) {
  const { key, target } = event;
  // Some keyboards type brackets with Alt or AltGr.
  if (event.metaKey || ((event.ctrlKey || event.altKey) && !"[]".includes(key))) return true;
  if (key === " ") return target.matches("button, summary, select");
  return target.matches("select") && ["ArrowUp", "ArrowDown"].includes(key);
}
