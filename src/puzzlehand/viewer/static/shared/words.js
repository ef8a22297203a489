// How figures and names are written, and what the figures mean.

const percent = (share) => `${Math.round(share * 100)}%`;
const decimal = (value) => value.toFixed(2);
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 })
  .format;
const dollars = (cost) => `$${cost >= 0.1 || !cost ? cost.toFixed(2) : +cost.toPrecision(2)}`;
const spaced = (name) => name.replaceAll("_", " ");

const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const ACHIEVEMENTS = ["wins", "clears", "orbs"];

const MEANINGS = {
  wins: "The levels of a campaign that were won, of all that its world has.",
  clears: "The maps on which enough levels were won to clear them.",
  orbs: "The bonuses that were collected in a level that was then won.",
  par: "The fewest moves known to pass the level. With ≤, it is not proven that no fewer will do.",
  steps:
    "Moves since the level was last started or restarted. A blocked move counts, and an undo " +
    "gives nothing back. At a pass, this is its score_steps.",
  "total steps":
    "All moves spent on the level until it was first passed, over every restart. Efficiency is " +
    "worked out from these.",
  efficiency:
    "Par divided by total steps. 1.00 wastes no move, 0.50 takes twice as many as needed, and a " +
    "level that is not solved counts as 0. In a campaign, only the levels that were won count.",
  "at par": "The share of trials that were solved in no more total steps than par.",
  cost: "The mean cost of a trial, as the agent's client reported it. Failed trials count too.",
  depth:
    "How many times a shortest solution changes the rules, or starts to push another piece. " +
    "Where levels have no depth, the plots use par.",
  "95% interval":
    "The bar and range beside a score: where it would probably fall on many more levels like these.",
};

function glossary(...terms) {
  return definitions(
    "glossary",
    terms.map((term) => [term, MEANINGS[term]]),
  );
}

function parOf({ par, par_proven: proven }) {
  return par == null ? "–" : `${proven ? "" : "≤"}${par}`;
}

function levelTitle({ level, name }) {
  return name && name !== level ? `${level} · ${name}` : level;
}

/** An agent's label over its bench's id, or the id alone of a run by itself. */
function entryName({ id, card }) {
  const label = card.agent ?? id;
  return element("span.name", {}, label, label !== id && element("small", {}, id));
}
