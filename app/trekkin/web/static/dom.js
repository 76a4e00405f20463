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

/** Makes `parent` hold what is in `wanted`, keeping what it can, so a finger's button stays put. */
export function patch(parent, wanted) {
  wanted = wanted.flat(2).filter(Boolean);
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old === node) return;
    else if (old.nodeName !== node.nodeName || old.id !== node.id) old.replaceWith(node);
    else if (node.nodeType !== Node.TEXT_NODE) update(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(old, node) {
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    const value = node.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) old[name] = node[name];
  if (old.type === "range" && !old.matches(":active")) old.value = node.value;
  patch(old, [...node.childNodes]);
}

export const figure = (number) => number.toLocaleString("en-US");
