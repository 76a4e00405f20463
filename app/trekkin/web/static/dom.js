// Builds pages from elements and text, never from markup, so that nobody's label can become any.

/** `tag` may have classes, as in "p.quiet". A property whose name has a dash is an attribute. */
export function el(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (key.startsWith("--")) element.style.setProperty(key, value);
    else if (key.includes("-")) element.setAttribute(key, value);
    else element[key] = value;
  }
  element.append(...children.flat(2).filter((child) => child || child === 0));
  return element;
}

const HANDLERS = ["onclick", "onchange", "oninput", "onsubmit", "onpointerdown"];
/** After a slider is let go, the kiosk has this long to agree with it. */
const SLIDER_SETTLES_MS = 3000;

/** The slider that was last used, and until when it is its user's to set. */
let inUse = { slider: null, until: 0 };
const letGo = (slider) => (inUse = { slider, until: performance.now() + SLIDER_SETTLES_MS });
addEventListener("pointerdown", ({ target }) => target.type === "range" && (inUse = { slider: target, until: Infinity }), true);
addEventListener("change", ({ target }) => target.type === "range" && letGo(target), true);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => inUse.until === Infinity && letGo(inUse.slider), true);

/**
 * Makes `parent` hold what is in `wanted`, keeping what it can, so a finger's button stays put.
 * An element with an id is kept wherever it moves among its siblings. The rest are matched in order.
 * @param {Element} parent
 * @param {Array} wanted Nodes, or arrays of them. Anything falsy is left out.
 */
export function patch(parent, wanted) {
  const spare = new Map();
  for (const old of parent.childNodes) {
    const key = old.id ?? "";
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(old);
  }
  const nodes = wanted.flat(2).filter(Boolean).map((node) => reuse(spare.get(node.id ?? "")?.shift(), node));
  const kept = new Set(nodes);
  for (const old of [...parent.childNodes]) if (!kept.has(old)) old.remove();
  nodes.forEach((node, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

/** Returns `old`, made like `node`, or else `node`. */
function reuse(old, node) {
  if (old?.nodeName !== node.nodeName || old === node) return node;
  if (node.nodeType !== Node.TEXT_NODE) update(old, node);
  else if (old.data !== node.data) old.data = node.data;
  return old;
}

function update(old, node) {
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    const isUsersChoice = name === "open" && old.nodeName === "DETAILS";
    if (isUsersChoice || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) old[name] = node[name];
  if (old.type === "range" && (old !== inUse.slider || performance.now() > inUse.until)) old.value = node.value;
  patch(old, [...node.childNodes]);
}

export const figure = (number) => number.toLocaleString("en-US");
