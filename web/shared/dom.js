// Building the page. Strings only ever become text nodes, so a user's label cannot be markup.

/** @type {(tag: string, attributes: Record<string, unknown>, ...children: Child[]) => any} */
export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes: Record<string, unknown>, ...children: Child[]) => any} */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Children may be nested in arrays. Those that are `null` or `false` are left out. */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

export function setChildren(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

/**
 * A function that finds a part of the section `id` by its class.
 * @param {string} id
 * @returns {(name: string) => any}
 */
export function partsOf(id) {
  return (name) => document.querySelector(`#${id} .${name}`);
}

/** The size of the text in pixels, by which drawings are measured. */
export function rem() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/** Calls `draw` once `element` is laid out, and whenever its width changes. */
export function onWidth(element, draw) {
  let drawnWidth = 0;
  // A page that is printed or captured at once gets no animation frame.
  addEventListener("load", () => draw());
  new ResizeObserver(() => {
    if (element.clientWidth === drawnWidth) return;
    drawnWidth = element.clientWidth;
    // Drawing changes the height, which an observer must not do in its own turn.
    requestAnimationFrame(draw);
  }).observe(element);
}

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {Record<string, unknown>} attributes
 */
export function button(label, onClick, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}
