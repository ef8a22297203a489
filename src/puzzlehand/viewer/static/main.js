// The theme, and which view the address asks for.

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (prefersDark.matches ? "dark" : "light");
const otherTheme = () => (currentTheme() === "dark" ? "light" : "dark");
let leaving = new AbortController();

function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  fill(document.getElementById("theme"), `${otherTheme()} theme`);
  dispatchEvent(new Event("themechange"));
}

function showView() {
  leaving.abort();
  leaving = new AbortController();
  const route = new URLSearchParams(location.hash.slice(1));
  const view = document.getElementById("view");
  document.title = route.has("run") ? `${route.get("run")} · puzzlehand` : "puzzlehand";
  if (route.has("run")) new ReplayView(view, route, leaving.signal);
  else showStandings(view, leaving.signal);
}

const askedTheme = new URLSearchParams(location.search).get("theme");
setTheme(Object.hasOwn(DATA.themes, askedTheme) ? askedTheme : systemTheme());
prefersDark.addEventListener("change", () => setTheme(systemTheme()));
document.getElementById("theme").addEventListener("click", () => setTheme(otherTheme()));
fill(
  document.getElementById("links"),
  element("a", { href: "#scores" }, "Leaderboard"),
  source.isLive && element("a", { href: "scores.csv", download: "scores.csv" }, "CSV"),
);
if (DATA.opening && !location.hash)
  history.replaceState(null, "", linkTo({ run: DATA.opening, follow: 1 }));
addEventListener("hashchange", showView);
showView();
