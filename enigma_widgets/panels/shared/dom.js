// Describe a page with h(), then patch() the real one to match. Elements that stay are never
// rebuilt, so focus, typed text and running animations survive a redraw.

const SVG = "http://www.w3.org/2000/svg";
const drawnFrom = new WeakMap();

/**
 * h("button.wide", { onclick, "aria-label": "Go" }, "text", child, [more]).
 * Strings always become text, never HTML. Children that are null or false are left out.
 * Properties that are not attributes:
 *   on<event>  a listener
 *   key        a new key makes a new element, which restarts its animation
 *   drawing    SVG markup made by our own Python; never anything that a user wrote
 *   later      the same, but put in after the next frame, so that the rest need not wait for it
 */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, properties?.class].filter(Boolean).join(" ");
  return {
    tag,
    properties: { ...properties, class: className || null },
    children: children.flat(Infinity).map(asChild),
  };
}

// A missing child keeps its place as empty text, so that its neighbours keep their elements.
function asChild(child) {
  if (child === null || child === undefined || child === false) return "";
  return typeof child === "object" ? child : String(child);
}

/** Makes the children of a real element match a list of descriptions. */
export function patch(parent, children) {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = old && fits(old, child) ? old : create(parent, child);
    update(node, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

function fits(node, child) {
  if (typeof child === "string") return node.nodeType === Node.TEXT_NODE;
  const before = drawnFrom.get(node);
  return before?.tag === child.tag && before.properties.key === child.properties.key;
}

function create(parent, child) {
  if (typeof child === "string") return document.createTextNode("");
  const inSvg = child.tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function update(node, child) {
  if (typeof child === "string") {
    if (node.data !== child) node.data = child;
    return;
  }
  const before = drawnFrom.get(node)?.properties ?? {};
  for (const name of Object.keys({ ...before, ...child.properties })) {
    if (before[name] !== child.properties[name]) setProperty(node, name, child.properties[name]);
  }
  if (!child.properties.drawing && !child.properties.later) patch(node, child.children);
  drawnFrom.set(node, child);
}

function setProperty(node, name, value) {
  if (name === "key") return;
  if (name === "drawing") node.innerHTML = value ?? "";
  else if (name === "later") afterFrame(() => setProperty(node, "drawing", value));
  else if (name.startsWith("on")) node[name] = value ?? null;
  else if (value === null || value === undefined) node.removeAttribute(name);
  else if (name.startsWith("aria-") || typeof value !== "boolean") node.setAttribute(name, value);
  else node.toggleAttribute(name, value);
}

function afterFrame(task) {
  requestAnimationFrame(() => setTimeout(task));
}
