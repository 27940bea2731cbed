// Shows a search of a board step by step: its tree and its open lists, under an overview of the whole.

import { smallBoard } from "shared/board.js";
import { button, html, setChildren } from "shared/dom.js";
import { amount, costsView, grouped, isStopped } from "shared/words.js";
import { layersView } from "playground/parts/layers.js";
import { TreeView, nodeKinds, openLists } from "playground/parts/tree.js";

/** @import { Drawing } from "shared/types.js" */
/** @import { SearchResult, SearchTree, TreeNode } from "playground/types.js" */

/** How many boards of an open list are shown: normally, and when the user asks for more. */
const OPEN_SHOWN = [8, 100];

const NO_TREE =
  "Anytime has no tree to show. It places the tiles by rule, at no cost in expansions, and then looks for a shorter path.";

export class StepsDisplay {
  /** @type {Drawing | undefined} */
  board;
  /** @type {SearchResult | undefined} */
  #result;
  #position = 0;
  #showsMore = false;

  /** @param {string} name */
  constructor(name) {
    this.layers = html("div", { class: "layers" });
    this.caption = html("p", { class: "detail caption" });
    this.tree = new TreeView(`The ${name} search tree`);
    this.open = html("div", { class: "open-lists" });
    this.element = html(
      "div",
      { class: "display" },
      this.layers,
      this.caption,
      this.tree.element,
      this.open,
    );
  }

  get steps() {
    return this.#result?.tree?.steps.length ?? 0;
  }

  /** @param {SearchResult | undefined} result */
  setResult(result) {
    this.#result = result;
    setChildren(this.layers, result && this.board && layersView(this.board, result));
  }

  /** @param {number} wanted The number of expansions. A search that has fewer shows its last step. */
  showStep(wanted) {
    this.#position = wanted;
    this.redraw();
  }

  redraw() {
    const [result, board, position] = [
      this.#result,
      this.board,
      Math.min(this.#position, this.steps),
    ];
    this.tree.element.hidden = this.steps === 0;
    if (!result?.tree || !board || this.steps === 0) {
      const lack = result?.record.algo === "anytime" ? NO_TREE : "There are no steps to show.";
      setChildren(this.caption, result && lack);
      return setChildren(this.open);
    }
    const { record, tree } = result;
    const isWhole = this.steps === record.expanded && !isStopped(record);
    const isOver = isWhole && position === this.steps;
    setChildren(
      this.caption,
      `${grouped(position)} expanded. `,
      passOf(tree, position),
      isOver && "The search is over.",
      this.steps < record.expanded &&
        `The tree has the first ${grouped(this.steps)} of ${grouped(record.expanded)} steps.`,
    );
    this.tree.draw(board, tree.nodes, nodeKinds(tree, position, isOver));
    const lists = openLists(tree, position).map((list) => list.map((number) => tree.nodes[number]));
    const titles = tree.roots[1].length > 0 ? ["From the start", "From the goal"] : ["Open list"];
    setChildren(
      this.open,
      titles.map((title, side) => this.#openList(board, title, lists[side], side)),
    );
  }

  /**
   * @param {Drawing} board
   * @param {string} title
   * @param {TreeNode[]} open
   * @param {number} side
   */
  #openList(board, title, open, side) {
    const shown = open.slice(0, OPEN_SHOWN[Number(this.#showsMore)]);
    const item = (/** @type {TreeNode} */ node) =>
      html("li", {}, smallBoard(board, node.board), html("span", {}, costsView(node)));
    const showMore = () => {
      this.#showsMore = true;
      this.redraw();
      this.open.querySelectorAll("ol")[side].focus();
    };
    const rest = `and ${grouped(open.length - shown.length)} more`;
    return html(
      "div",
      { class: `open-list ${side === 0 ? "forward" : "backward"}` },
      html("h3", {}, title, html("small", {}, `${grouped(open.length)} waiting, next first`)),
      html(
        "ol",
        { class: "boards", tabindex: 0, "aria-label": title },
        shown.map(item),
        open.length > shown.length &&
          html("li", { class: "more" }, this.#showsMore ? rest : button(rest, showMore)),
      ),
    );
  }
}

/**
 * For a search that starts over, says which pass it is in, and what its bound has cut off.
 * @param {SearchTree} tree
 * @param {number} position
 */
function passOf({ steps, nodes }, position) {
  const [step, next] = [steps[Math.max(0, position - 1)], steps[position]];
  if (step.bound == null) return null;
  const pass = new Set(steps.slice(0, Math.max(1, position)).map((each) => each.nodes[0])).size;
  const cut = position === 0 ? 0 : nodes.slice(...step.nodes).filter((node) => node.is_cut).length;
  const limit = nodes[0].f == null ? "depth limit" : "bound";
  const restart = next && next.nodes[0] !== step.nodes[0] && next.bound != null;
  return [
    `Pass ${pass} has the ${limit} ${amount(step.bound)}, and has cut off ${grouped(cut)}. `,
    restart && `It has failed, so the next has ${amount(next.bound ?? 0)}. `,
  ];
}
