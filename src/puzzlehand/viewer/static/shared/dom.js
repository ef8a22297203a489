// Building and updating elements. Strings become text nodes or attribute values, never markup.

const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = new Set(["svg", "g", "line", "polyline", "circle", "text", "title"]);

/** `element("a.button", {href, onclick}, "text", child)`. Null and false are left out. */
function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = SVG_TAGS.has(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) (node.handlers ??= {})[name] = node[name] = value;
    else if (name === "style") Object.entries(value).forEach((it) => node.style.setProperty(...it));
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  return fill(node, children);
}

function button(id, label, title, onclick) {
  return element("button", { id, type: "button", title, onclick }, label);
}

/** Replaces the children. For what changes while it is on show, use `update`. */
function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false && child !== "") node.append(child);
  }
  return node;
}

/**
 * Makes the children look like these new ones, and keeps the nodes that are there, so that focus,
 * selection, scrolling and open folds survive. Siblings that may change places need a `data-key`.
 */
function update(node, ...children) {
  const focused = document.activeElement;
  matchChildren(node, element("div", {}, children));
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true });
}

function matchChildren(node, model) {
  const kindOf = (child) => `${child.nodeName} ${child.dataset?.key ?? child.classList?.[0]}`;
  const spare = new Map();
  for (const child of [...node.childNodes].reverse()) {
    if (!spare.has(kindOf(child))) spare.set(kindOf(child), []);
    spare.get(kindOf(child)).push(child);
  }
  const wanted = [...model.childNodes].map((child) => {
    const kept = spare.get(kindOf(child))?.pop();
    return kept ? matchNode(kept, child) : child;
  });
  for (const child of [...spare.values()].flat()) child.remove();
  let next = node.firstChild;
  for (const child of wanted) {
    if (child === next) next = next.nextSibling;
    else node.insertBefore(child, next);
  }
}

function matchNode(node, model) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== model.data) node.data = model.data;
    return node;
  }
  for (const name of new Set([...node.getAttributeNames(), ...model.getAttributeNames()])) {
    const value = model.getAttribute(name);
    if (name === "open" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else if (name === "style")
      node.style.cssText = model.style.cssText; // as the policy allows
    else node.setAttribute(name, value);
  }
  Object.assign(node, model.handlers);
  matchChildren(node, model);
  return node;
}

/** A table that scrolls sideways by itself if it must. */
function table(kind, headings, rows) {
  const heading = (content) => element("th", { scope: "col" }, content);
  const head = element("thead", {}, element("tr", {}, headings.map(heading)));
  return element(
    "div.scroller",
    {},
    element(`table.${kind}`, {}, head, element("tbody", {}, rows)),
  );
}

/** A list of `[term, meaning]`. */
function definitions(kind, pairs) {
  const pair = ([term, meaning]) => [element("dt", {}, term), element("dd", {}, meaning)];
  return element(`dl.definitions.${kind}`, {}, pairs.map(pair));
}

/** Scrolls its list, and nothing else, to bring this item to the middle. */
function centre(item) {
  if (!item) return;
  const slack = Math.max(0, item.parentNode.clientHeight - item.offsetHeight);
  item.parentNode.scrollTop = item.offsetTop - slack / 2;
}

/** A parameter that is null or undefined is left out. */
function linkTo(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value != null);
  return `#${new URLSearchParams(given)}`;
}

function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}
