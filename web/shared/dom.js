// Functions that create and find the elements of a page.
//
// A string is always added as a text node and never parsed as HTML, so a label in a user's puzzle
// cannot inject markup.

/**
 * Something to put inside an element. Arrays may be nested, and `null`, `undefined` and `false` are
 * skipped, so `condition && child` adds a child only if the condition holds.
 * @typedef {Node | string | number | false | null | undefined | Children} Child
 */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * Creates an HTML element, as in `html("p", { class: "detail" }, "Some text")`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
export function html(tag, attributes, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  append(element, children);
  return element;
}

/**
 * Creates an SVG element, in the same way as `html`.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Children} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  append(element, children);
  return element;
}

/**
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/**
 * Replaces everything inside `element`.
 * @param {Element} element
 * @param {Children} children
 */
export function setChildren(element, ...children) {
  element.replaceChildren();
  append(element, children);
}

/**
 * @param {Element} element
 * @param {Child} child
 */
function append(element, child) {
  if (Array.isArray(child)) child.forEach((each) => append(element, each));
  else if (child instanceof Node) element.append(child);
  else if (child != null && child !== false) element.append(String(child));
}

/**
 * Finds an element of the page's HTML. It throws if the element is missing or is not of the given
 * class, since the script and the HTML then disagree.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function findElement(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${type.name} at ${selector}`);
}

/**
 * Returns a function that finds an element by its CSS class, inside the section with this `id`.
 * For example, `partsOf("race")("legend")` finds `#race .legend`.
 * @param {string} id
 * @returns {(name: string) => HTMLElement}
 */
export function partsOf(id) {
  return (name) => findElement(`#${id} .${name}`, HTMLElement);
}

/** Returns the page's font size in pixels. Drawings use it as their unit, to grow with the text. */
export function rem() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/**
 * Calls `draw` once `element` has been laid out, and again whenever its width changes.
 * @param {Element} element
 * @param {() => void} draw
 */
export function onWidth(element, draw) {
  let drawnWidth = 0;
  // A page that is printed or captured right after loading never gets an animation frame.
  addEventListener("load", () => draw());
  new ResizeObserver(() => {
    if (element.clientWidth === drawnWidth) return;
    drawnWidth = element.clientWidth;
    // Drawing changes the element's height. Browsers report an error if that happens inside this
    // callback, so the drawing waits for the next frame.
    requestAnimationFrame(draw);
  }).observe(element);
}

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {Attributes} attributes
 */
export function button(label, onClick, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}
