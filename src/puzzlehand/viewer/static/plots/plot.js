// A plot of lines or points, in SVG.

const PLOT = { width: 360, height: 210, left: 40, right: 14, top: 10, bottom: 38 };
const SERIES_COLOURS = 8; // as in plots.css

/**
 * An axis is `{name, format, ticks, place}`, where `place` turns a value into a share of its length.
 * The one across may have a value `now`, at which an upright line is drawn.
 * A series is `{number, points}`, and may have `isPartial`, a `shift` sideways and its dots' `radius`.
 * A point is `{x, y, interval, title, href}`. One with no title is only a corner of the line.
 */
function plot(title, across, up, series, size = PLOT) {
  const { width, height, left, right, top, bottom } = size;
  const xOf = (value) => +(left + across.place(value) * (width - left - right)).toFixed(1);
  const yOf = (value) => +(height - bottom - up.place(value) * (height - top - bottom)).toFixed(1);
  const line = (kind, x1, y1, x2, y2) => element(`line.${kind}`, { x1, y1, x2, y2 });
  const label = (kind, x, y, words) => element(`text.${kind}`, { x, y }, words);
  const dot = ({ x, y, interval, title: words, href }, r) => [
    interval && line("whisker", xOf(x), yOf(interval[0]), xOf(x), yOf(interval[1])),
    element(
      `circle.dot.${href ? "link" : ""}`,
      { cx: xOf(x), cy: yOf(y), r, onclick: () => href && (location.hash = href) },
      element("title", {}, words),
    ),
  ];
  const draw = ({ number, points, isPartial, shift = 0, radius = 4 }) =>
    element(
      `g.series.${seriesClass(number)}.${isPartial ? "partial" : ""}`,
      { transform: `translate(${shift})` },
      element("polyline", { points: points.map(({ x, y }) => `${xOf(x)},${yOf(y)}`).join(" ") }),
      points.filter((point) => point.title).map((point) => dot(point, radius)),
    );
  return element(
    "figure.plot",
    { "data-key": title },
    element("figcaption", {}, title),
    element(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title },
      up.ticks.map((tick) => [
        line("grid", left, yOf(tick), width - right, yOf(tick)),
        label("up", left - 6, yOf(tick) + 4, up.format(tick)),
      ]),
      across.ticks.map((tick) => [
        line("grid", xOf(tick), height - bottom, xOf(tick), height - bottom + 4),
        label("across", xOf(tick), height - bottom + 16, across.format(tick)),
      ]),
      label("across", (left + width - right) / 2, height - 4, across.name),
      across.now != null && line("now", xOf(across.now), top, xOf(across.now), height - bottom),
      series.map(draw),
    ),
  );
}

function seriesClass(number) {
  return number < SERIES_COLOURS ? `colour${number}` : "uncoloured";
}

function shareAxis(format) {
  return { format, ticks: [0, 0.25, 0.5, 0.75, 1], place: (share) => share };
}

/** From 0 to at least `most`, with ticks at whole numbers. */
function countAxis(name, most) {
  const step = stepFor(Math.max(6, most));
  const count = Math.max(1, Math.ceil(most / step));
  const ticks = Array.from({ length: count + 1 }, (_, index) => index * step);
  return { name, format: compact, ticks, place: (value) => value / (count * step) };
}

/** A round number that parts this length into at most six. */
function stepFor(length) {
  return roundNumbers(length / 6, length)[0];
}

/** For values above 0. Equal ratios take equal lengths. */
function ratioAxis(name, values, format) {
  const [low, high] = [Math.min(...values) / 1.3, Math.max(...values) * 1.3];
  const round = roundNumbers(low, high);
  const every = Math.ceil(round.length / 6);
  const step = stepFor(high - low);
  const even = Array.from({ length: 7 }, (_, index) => (Math.ceil(low / step) + index) * step);
  const ticks =
    round.length > 2
      ? round.filter((_, index) => index % every === 0)
      : even.filter((tick) => tick <= high);
  const place = (value) => Math.log(value / low) / Math.log(high / low);
  return { name: `${name} (log scale)`, format, ticks, place };
}

/** 1, 2, 5, 10, 20 and so on, within these bounds. */
function roundNumbers(low, high) {
  const found = [];
  for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; power++)
    found.push(...[1, 2, 5].map((digit) => +`${digit}e${power}`));
  return found.filter((value) => low <= value && value <= high);
}
