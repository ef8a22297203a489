// Shows the view that the address asks for. This file runs last.

/** By the parameter that names a view. Each is made with (element, start, abort signal). */
const VIEWS = { run: ReplayView, stream: StreamView, compare: CompareView, campaign: CampaignView };

const leaderboard = new LeaderboardView();
let leaving = new AbortController();

function showView() {
  leaving.abort();
  leaving = new AbortController();
  const route = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const name = Object.keys(VIEWS).find((each) => each in route);
  const view = fill(document.getElementById("view"), element("p.waiting", {}, "Reading the runs…"));
  document.body.dataset.view = name ?? "scores";
  scrollTo(0, 0);
  if (name) new VIEWS[name](view, { ...route, run: route[name] }, leaving.signal);
  else leaderboard.open(view, leaving.signal);
}

history.scrollRestoration = "manual";
startTheme();
fill(
  document.getElementById("links"),
  element("a", { href: "#scores" }, "Leaderboard"),
  source.isLive && element("a", { href: "scores.csv", download: "scores.csv" }, "CSV"),
);
if (DATA.opening && !location.hash)
  history.replaceState(null, "", linkTo({ run: DATA.opening, follow: 1 }));
addEventListener("hashchange", showView);
showView();
