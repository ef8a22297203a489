// Light or dark: what the address says, else what the button last chose, else the system's.

const THEME_KEY = "puzzlehand theme";

function currentTheme() {
  return document.documentElement.dataset.theme;
}

function startTheme() {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const toggle = document.getElementById("theme");
  const other = () => (currentTheme() === "dark" ? "light" : "dark");
  const asked = new URLSearchParams(location.search).get("theme");
  let chosen = [asked, withStorage((storage) => storage.getItem(THEME_KEY))].find((name) =>
    Object.hasOwn(DATA.themes, name),
  );
  const apply = () => {
    document.documentElement.dataset.theme = chosen ?? (prefersDark.matches ? "dark" : "light");
    update(toggle, `${other()} theme`);
    dispatchEvent(new Event("themechange"));
  };
  prefersDark.addEventListener("change", apply);
  toggle.onclick = () => {
    chosen = other();
    withStorage((storage) => storage.setItem(THEME_KEY, chosen));
    if (asked) history.replaceState(null, "", `?theme=${chosen}${location.hash}`);
    apply();
  };
  apply();
}

/** A browser that blocks site data throws, and then a choice lasts until the page is closed. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
