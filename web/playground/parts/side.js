// One of the two searches of section 3: its settings, its costs, and its steps.

import { smallBoard } from "shared/board.js";
import { button, html, setChildren } from "shared/dom.js";
import { commandsView, costsView, counted, grouped, isStopped } from "shared/words.js";
import { address } from "playground/parts/address.js";
import { numberOrText, selectOption } from "playground/parts/forms.js";
import { FIRST_EXPANSIONS, figuresView } from "playground/parts/runs.js";
import { drawTree, nodeKinds } from "playground/parts/tree.js";

/** @import { Engine } from "playground/parts/engine.js" */

/** Of the open list: at first, and once more is asked for. */
const OPEN_SHOWN = [8, 100];

const NO_TREE =
  "Anytime has no tree to show. It places the tiles by rule, at no cost in expansions, and then looks for a shorter path.";

export class Side {
  /** @type {{ record: Run, tree: ?SearchTree, command: string }} */
  #result = null;
  #showsMore = false;
  #position = 0;

  /**
   * @param {Engine} engine
   * @param {string} name Its key in the address.
   * @param {string} usual Its strategy, unless the address has another.
   * @param {() => void} onResult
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
      Object.entries(this.fields).map(([field, input]) => html("label", {}, titles[field], input)),
    );
    settings.addEventListener("change", () => {
      address.write(
        Object.fromEntries(
          Object.entries(this.fields).map(([field, input]) => [this.#key(field), input.value]),
        ),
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

  get steps() {
    return this.#result?.tree?.steps.length ?? 0;
  }

  /** @param {string} field */
  #key(field) {
    return field === "algo" ? this.name : `${this.name}-${field}`;
  }

  /** @param {SetUp} setUp */
  start(setUp) {
    this.setUp = setUp;
    const { algo, heuristic, weight, width } = this.fields;
    const saved = (/** @type {string} */ field) => address.read()[this.#key(field)] ?? "";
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

  /** @param {?number} most */
  async #run(most) {
    const { algo, ...others } = this.fields;
    const takes = this.setUp.strategies.find((each) => each.algo === algo.value) ?? {};
    const request = {
      task: "search",
      ...this.setUp.request,
      algo: algo.value,
      trace: true,
      max_expanded: most,
    };
    for (const [field, input] of Object.entries(others)) {
      input.parentElement.hidden = !takes[field];
      if (takes[field]) request[field] = numberOrText(input.value);
    }
    if (this.setUp.catalogue.strategy(algo.value).is_anytime)
      Object.assign(request, { max_expanded: null, timeout: 2 });
    this.#show(null, "Searching…");
    const { answer, error } = await this.engine.ask(`The ${this.name} search`, request);
    const mayGoOn = answer && isStopped(answer.record) && answer.record.expanded === most;
    this.#show(
      answer,
      error ? html("p", { class: "error" }, error) : figuresView(answer.record),
      (mayGoOn || error) && this.#again(mayGoOn),
    );
  }

  /** @param {boolean} goesOn */
  #again(goesOn) {
    return button(goesOn ? "Search on, without that limit" : "Run again", () => {
      this.fields.algo.focus({ preventScroll: true });
      this.#run(goesOn ? null : FIRST_EXPANSIONS);
    });
  }

  /**
   * @param {?{ record: Run, tree: ?SearchTree, command: string }} result
   * @param {Child[]} costs
   */
  #show(result, ...costs) {
    this.#result = result;
    setChildren(this.costs, costs);
    setChildren(this.command, result && commandsView([result.command]));
    this.onResult();
  }

  /** @param {number} wanted The steps that are done. */
  showStep(wanted) {
    this.#position = wanted;
    this.tree.hidden = this.longer.hidden = this.steps === 0;
    if (this.steps === 0) {
      setChildren(
        this.caption,
        this.#result &&
          (this.#result.record.algo === "anytime" ? NO_TREE : "There are no steps to show."),
      );
      setChildren(this.open);
      return;
    }
    const { record, tree } = this.#result;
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
      this.setUp.board,
      tree.nodes,
      nodeKinds(tree, position, isWhole && position === this.steps),
    );
    setChildren(this.open, open.length > 0 && this.#openList(open, tree.steps[position].frontier));
  }

  /**
   * @param {TreeNode[]} open
   * @param {number} waiting
   */
  #openList(open, waiting) {
    const shown = open.slice(0, OPEN_SHOWN[Number(this.#showsMore)]);
    const { board } = this.setUp;
    const item = (/** @type {TreeNode} */ node) =>
      html("li", {}, smallBoard(board, node.board), costsView(node));
    const more =
      waiting > shown.length &&
      html("li", { class: "more" }, `and ${grouped(waiting - shown.length)} more`);
    const title = `Open list${open[0].is_backward ? " from the goal" : ""}, next first`;
    return [html("h3", {}, title), html("ol", { class: "boards" }, shown.map(item), more)];
  }
}
