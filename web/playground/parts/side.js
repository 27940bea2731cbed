// Section 3 shows two searches side by side. This file draws one of them: its settings, its costs,
// and its search tree and open list at the current step.

import { smallBoard } from "shared/board.js";
import { button, html, setChildren } from "shared/dom.js";
import { commandsView, costsView, counted, grouped, isStopped } from "shared/words.js";
import { address } from "playground/parts/address.js";
import { numberOrText, selectOption } from "playground/parts/forms.js";
import { FIRST_EXPANSIONS, figuresView } from "playground/parts/runs.js";
import { drawTree, nodeKinds } from "playground/parts/tree.js";

/** @import { Child } from "shared/dom.js" */
/** @import { Drawing } from "shared/types.js" */
/** @import { Engine } from "playground/parts/engine.js" */
/** @import { Request, SearchResult, SetUp, TreeNode } from "playground/types.js" */

/** @typedef {"algo" | "heuristic" | "weight" | "width"} Field */

/** @type {Exclude<Field, "algo">[]} The fields that only some strategies take. */
const SETTINGS = ["heuristic", "weight", "width"];
/** @type {Field[]} */
const FIELDS = ["algo", ...SETTINGS];

/** How many boards of the open list are shown: normally, and when the user asks for more. */
const OPEN_SHOWN = [8, 100];

const NO_TREE =
  "Anytime has no tree to show. It places the tiles by rule, at no cost in expansions, and then looks for a shorter path.";

export class Side {
  /** @type {SetUp | undefined} */
  #setUp;
  /** @type {SearchResult | undefined} */
  #result;
  #showsMore = false;
  #position = 0;

  /**
   * @param {Engine} engine
   * @param {"left" | "right"} name The side's name, which is also its field in the page's address.
   * @param {string} usual The strategy to use if the address names none.
   * @param {() => void} onResult Called whenever the search's result is cleared or replaced.
   */
  constructor(engine, name, usual, onResult) {
    this.engine = engine;
    this.name = name;
    this.usual = usual;
    this.onResult = onResult;
    this.fields = {
      algo: html("select", {}),
      heuristic: html("select", {}),
      weight: html("input", { size: 4, inputmode: "decimal", placeholder: "1" }),
      width: html("input", { size: 5, inputmode: "numeric", placeholder: "1000" }),
    };
    const titles = { algo: "Strategy", heuristic: "Heuristic", weight: "Weight", width: "Width" };
    const settings = html(
      "div",
      { class: "settings" },
      FIELDS.map((field) => html("label", {}, titles[field], this.fields[field])),
    );
    settings.addEventListener("change", () => {
      address.write(
        Object.fromEntries(FIELDS.map((field) => [this.#key(field), this.fields[field].value])),
      );
      this.#run(FIRST_EXPANSIONS);
    });
    this.costs = html("div", { class: "costs", "aria-live": "polite" });
    this.caption = html("p", { class: "detail caption" });
    this.tree = html("div", {
      class: "tree",
      tabindex: 0,
      role: "region",
      "aria-label": `The ${name} search tree`,
    });
    this.open = html("div", { class: "open-list" });
    this.command = html("div", {});
    const longer = html("input", { type: "checkbox", autocomplete: "off" });
    longer.addEventListener("change", () => {
      this.#showsMore = longer.checked;
      this.showStep(this.#position);
    });
    this.longer = html(
      "label",
      { class: "detail" },
      longer,
      ` Show up to ${OPEN_SHOWN[1]} of the open list`,
    );
    this.element = html(
      "div",
      { class: "card side", id: name },
      settings,
      this.costs,
      this.caption,
      this.tree,
      this.open,
      this.longer,
      this.command,
    );
  }

  /** The number of steps that can be shown. */
  get steps() {
    return this.#result?.tree?.steps.length ?? 0;
  }

  /**
   * Returns the name that a field has in the page's address, such as `left` or `left-weight`.
   * @param {Field} field
   */
  #key(field) {
    return field === "algo" ? this.name : `${this.name}-${field}`;
  }

  /**
   * Fills the menus for a new board, restores the settings from the address, and runs the search.
   * @param {SetUp} setUp
   */
  start(setUp) {
    this.#setUp = setUp;
    const { algo, heuristic, weight, width } = this.fields;
    const saved = (/** @type {Field} */ field) => address.read()[this.#key(field)] ?? "";
    const { board, catalogue, heuristics } = setUp;
    const strategies = setUp.strategies.map((each) => each.algo);
    setChildren(
      algo,
      strategies.map((value) => html("option", { value }, catalogue.strategy(value).title)),
    );
    setChildren(
      heuristic,
      heuristics.map((value) => html("option", { value }, catalogue.heuristic(value, board).title)),
    );

    // The address may name a choice that the menu offers only for other puzzles. The default then
    // replaces it. Any other name is sent to the engine, which either runs it or reports an error.
    const [savedAlgo, savedHeuristic] = [saved("algo"), saved("heuristic")];
    const { has_steps, is_anytime } = catalogue.strategy(savedAlgo);
    const isAlgoUnfit = (has_steps || is_anytime) && !strategies.includes(savedAlgo);
    const isHeuristicUnfit =
      catalogue.hasHeuristic(savedHeuristic) && !heuristics.includes(savedHeuristic);
    selectOption(algo, !savedAlgo || isAlgoUnfit ? this.usual : savedAlgo);
    selectOption(heuristic, !savedHeuristic || isHeuristicUnfit ? setUp.plain : savedHeuristic);
    [weight.value, width.value] = [saved("weight"), saved("width")];
    this.#run(FIRST_EXPANSIONS);
  }

  /**
   * Runs the search with the current settings, and shows its result.
   * @param {number | null} most The most boards that it may expand, or null for no limit.
   */
  async #run(most) {
    const setUp = this.#setUp;
    if (!setUp) return;
    const algo = this.fields.algo.value;
    const takes = setUp.strategies.find((each) => each.algo === algo);
    /** @type {Request<"search">} */
    const request = { task: "search", ...setUp.request, algo, trace: true, max_expanded: most };
    for (const setting of SETTINGS) {
      const input = this.fields[setting];
      input.closest("label")?.toggleAttribute("hidden", !takes?.[setting]);
      if (takes?.[setting]) request[setting] = numberOrText(input.value);
    }
    // An anytime search goes on improving its path, so it is limited by time instead.
    if (setUp.catalogue.strategy(algo).is_anytime)
      Object.assign(request, { max_expanded: null, timeout: 2 });
    this.#show(undefined, "Searching…");
    const { answer, error } = await this.engine.ask(`The ${this.name} search`, request);
    const mayGoOn =
      answer !== undefined && isStopped(answer.record) && answer.record.expanded === most;
    this.#show(
      answer,
      answer ? figuresView(answer.record) : html("p", { class: "error" }, error),
      (mayGoOn || error) && this.#again(mayGoOn),
    );
  }

  /**
   * Makes the button that repeats the search.
   * @param {boolean} goesOn Whether to repeat it without the limit on expansions.
   */
  #again(goesOn) {
    return button(goesOn ? "Search on, without that limit" : "Run again", () => {
      this.fields.algo.focus({ preventScroll: true });
      this.#run(goesOn ? null : FIRST_EXPANSIONS);
    });
  }

  /**
   * @param {SearchResult | undefined} result
   * @param {Child[]} costs What to show above the tree.
   */
  #show(result, ...costs) {
    this.#result = result;
    setChildren(this.costs, costs);
    setChildren(this.command, result && commandsView([result.command]));
    this.onResult();
  }

  /**
   * Shows the tree and the open list after some expansions.
   * @param {number} wanted The number of expansions. A search that has fewer shows its last step.
   */
  showStep(wanted) {
    this.#position = wanted;
    this.tree.hidden = this.longer.hidden = this.steps === 0;
    if (this.steps === 0 || !this.#result?.tree || !this.#setUp) {
      setChildren(
        this.caption,
        this.#result &&
          (this.#result.record.algo === "anytime" ? NO_TREE : "There are no steps to show."),
      );
      setChildren(this.open);
      return;
    }
    const { record, tree } = this.#result;
    const { board } = this.#setUp;
    const position = Math.min(wanted, this.steps);
    const isWhole = this.steps === record.expanded && !isStopped(record);
    const open = (tree.steps[position]?.open ?? []).map((number) => tree.nodes[number]);
    const passes = new Set(tree.steps.slice(0, position + 1).map((step) => step.nodes[0])).size;
    const ending = isWhole
      ? "The search is over."
      : `Only the first ${counted(this.steps, "step")} are shown.`;
    setChildren(
      this.caption,
      `${grouped(position)} expanded${passes > 1 ? `, in pass ${passes}` : ""}. `,
      position === this.steps && ending,
    );
    drawTree(
      this.tree,
      board,
      tree.nodes,
      nodeKinds(tree, position, isWhole && position === this.steps),
    );
    setChildren(
      this.open,
      open.length > 0 && this.#openList(board, open, tree.steps[position].frontier),
    );
  }

  /**
   * @param {Drawing} board
   * @param {TreeNode[]} open The first nodes of the open list.
   * @param {number} waiting The length of the whole open list.
   */
  #openList(board, open, waiting) {
    const shown = open.slice(0, OPEN_SHOWN[Number(this.#showsMore)]);

    const item = (/** @type {TreeNode} */ node) =>
      html("li", {}, smallBoard(board, node.board), costsView(node));
    const more =
      waiting > shown.length &&
      html("li", { class: "more" }, `and ${grouped(waiting - shown.length)} more`);
    const title = `Open list${open[0].is_backward ? " from the goal" : ""}, next first`;
    return [html("h3", {}, title), html("ol", { class: "boards" }, shown.map(item), more)];
  }
}
