// Building elements. Strings only ever become text nodes or attribute values, never markup.

const DATA = JSON.parse(document.getElementById("data").textContent);

/** `element("a.button", {href, onclick}, "text", child)`. Null and false are left out. */
function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(node.style, value);
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false && child !== "") node.append(child);
  }
  return node;
}

function linkTo(parameters) {
  return `#${new URLSearchParams(parameters)}`;
}

function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

function levelTitle({ level, name }) {
  return name && name !== level ? `${level} · ${name}` : level;
}

function showTrouble(message) {
  document.getElementById("trouble").textContent = message;
}
