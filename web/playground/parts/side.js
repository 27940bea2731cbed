// One of two searches that stand side by side: its settings, its costs and its command. A display
// draws what the search did.

import { button, html, setChildren } from "shared/dom.js";
import { address } from "playground/parts/address.js";
import { numberOrText, selectOption } from "playground/parts/forms.js";
import { FIRST_EXPANSIONS, commandView, figuresView, isPaused } from "playground/parts/runs.js";

/** @import { Child } from "shared/dom.js" */
/** @import { Engine } from "playground/parts/engine.js" */
/** @import { Display, Problem, Request, SearchResult } from "playground/types.js" */

/**
 * @typedef {object} SideOptions
 * @property {string} name The side's id, which is also its field in the page's address.
 * @property {string} usual The strategy to use if the address names none.
 * @property {Display} display
 */
/** @typedef {"algo" | "heuristic" | "weight" | "width"} Field */

/** @type {Record<Field, string>} */
const TITLES = { algo: "Strategy", heuristic: "Heuristic", weight: "Weight", width: "Width" };
const FIELDS = /** @type {Field[]} */ (Object.keys(TITLES));
const ANYTIME_SECONDS = 2;

export class Side {
  /** @type {Problem | undefined} */
  #problem;
  isSearching = false;

  /**
   * @param {Engine} engine
   * @param {SideOptions} options
   * @param {() => void} onResult Called whenever the search's result is cleared or replaced.
   */
  constructor(engine, { name, usual, display }, onResult) {
    this.engine = engine;
    this.name = name;
    this.usual = usual;
    this.display = display;
    this.onResult = onResult;
    this.fields = {
      algo: html("select", {}),
      heuristic: html("select", {}),
      weight: html("input", { size: 4, inputmode: "decimal", placeholder: "1" }),
      width: html("input", { size: 5, inputmode: "numeric", placeholder: "1000" }),
    };
    const settings = html(
      "div",
      { class: "settings" },
      FIELDS.map((field) => html("label", {}, TITLES[field], this.fields[field])),
    );
    for (const field of FIELDS)
      this.fields[field].addEventListener("change", () => {
        address.write({ [this.#key(field)]: this.fields[field].value });
        this.#offerHeuristics();
        this.#run(FIRST_EXPANSIONS);
      });
    this.costs = html("div", { class: "costs", "aria-live": "polite" });
    this.command = html("div", {});
    this.element = html(
      "div",
      { class: "card side", id: name },
      settings,
      this.costs,
      display.element,
      this.command,
    );
  }

  /**
   * Returns the name that a field has in the page's address, such as `left` or `left-weight`.
   * @param {Field} field
   */
  #key(field) {
    return field === "algo" ? this.name : `${this.name}-${field}`;
  }

  /** @param {Field} field */
  #saved(field) {
    return address.read()[this.#key(field)] ?? "";
  }

  /** What the chosen strategy takes, if it is one of those in the menu. */
  get #offer() {
    return this.#problem?.strategies.find((each) => each.algo === this.fields.algo.value);
  }

  /**
   * Fills the menus for a new problem, restores the settings from the address, and runs the search.
   *
   * The address may name a choice that the menus offer only for other problems. The default then
   * replaces it. Any other name is sent to the engine, which either runs it or reports an error.
   * @param {Problem} problem
   */
  start(problem) {
    this.#problem = problem;
    const [{ algo, weight, width }, { catalogue }] = [this.fields, problem];
    const [strategies, saved] = [problem.strategies.map((each) => each.algo), this.#saved("algo")];
    setChildren(
      algo,
      strategies.map((value) => html("option", { value }, catalogue.strategy(value).title)),
    );
    const { has_steps, is_anytime } = catalogue.strategy(saved);
    const isUnfit = (has_steps || is_anytime) && !strategies.includes(saved);
    selectOption(algo, !saved || isUnfit ? this.usual : saved);
    this.#offerHeuristics();
    [weight.value, width.value] = [this.#saved("weight"), this.#saved("width")];
    this.#run(FIRST_EXPANSIONS);
  }

  #offerHeuristics() {
    const [problem, offered] = [this.#problem, this.#offer?.heuristics ?? []];
    if (!problem) return;
    const [{ catalogue, plain }, saved] = [problem, this.#saved("heuristic")];
    setChildren(
      this.fields.heuristic,
      offered.map((value) => html("option", { value }, catalogue.heuristic(value, problem).title)),
    );
    const isUnknown = saved && !catalogue.hasHeuristic(saved);
    const fitting = [saved, plain].find((name) => offered.includes(name)) ?? offered[0];
    if (fitting) selectOption(this.fields.heuristic, isUnknown ? saved : fitting);
  }

  /**
   * Runs the search with the current settings, and shows its result.
   * @param {number | null} most The most states that it may expand, or null for no limit.
   */
  async #run(most) {
    const [problem, offer, algo] = [this.#problem, this.#offer, this.fields.algo.value];
    if (!problem) return;
    // An anytime search goes on improving its path, so it is limited by time instead.
    const isTimed = problem.catalogue.strategy(algo).is_anytime;
    const limit = isTimed ? { timeout: ANYTIME_SECONDS } : { max_expanded: most };
    /** @type {Request<"search">} */
    const request = { task: "search", ...problem.request, algo, trace: true, ...limit };
    const takes = {
      heuristic: offer?.heuristics.length,
      weight: offer?.weight,
      width: offer?.width,
    };
    for (const setting of /** @type {const} */ (["heuristic", "weight", "width"])) {
      const input = this.fields[setting];
      input.closest("label")?.toggleAttribute("hidden", !takes[setting]);
      if (takes[setting]) request[setting] = numberOrText(input.value);
    }
    this.isSearching = true;
    this.#show(undefined, html("p", { class: "outcome" }, "Searching…"));
    const asker = `The ${this.name.replace("map-", "")} search`;
    const { answer, error } = await this.engine.ask(asker, request);
    this.isSearching = false;
    if (!answer)
      return this.#show(
        undefined,
        html("p", { class: "error" }, error),
        this.#again("Run again", most),
      );
    const goOn = isPaused(answer.record, most) && this.#again("Search on", null);
    this.#show(answer, figuresView(answer, goOn));
    setChildren(this.command, commandView(answer, isTimed));
  }

  /**
   * Makes a button that repeats the search.
   * @param {string} label
   * @param {number | null} most
   */
  #again(label, most) {
    return button(label, () => {
      this.fields.algo.focus({ preventScroll: true });
      this.#run(most);
    });
  }

  /**
   * @param {SearchResult | undefined} result
   * @param {Child[]} costs What to show above the display.
   */
  #show(result, ...costs) {
    setChildren(this.costs, costs);
    setChildren(this.command);
    this.display.setResult(result);
    this.onResult();
  }
}
