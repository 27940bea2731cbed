// Lets the user play the puzzle by hand, and compares their moves with a best solution.

import { lastOf } from "shared/arrays.js";
import { boardView, labelsOf } from "shared/board.js";
import { button, html, partsOf, setChildren } from "shared/dom.js";
import { playback } from "shared/playback.js";
import { Knowledge } from "playground/parts/knowledge.js";
import { Typist } from "playground/parts/typing.js";

/** @import { Run } from "shared/types.js" */
/** @import { Engines } from "playground/parts/engine.js" */
/** @import { Move, SetUp } from "playground/types.js" */

/** @typedef {{ board: string, cost: number }[]} Trail Boards from the start, each with the cost so far. */

/** @type {Record<string, string | undefined>} The engine's name for each arrow key's direction. */
const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
const SECONDS_FOR_A_HINT = 20;

/** A game on one board. The engine lists the legal moves, and finds the distance to the goal. */
export class Game {
  /** @type {Trail} */
  #trail;
  /** @type {Move[]} */
  #moves = [];
  /** @type {Map<string, string>} The board that each of the game's askers is having solved. */
  #searching = new Map();
  #isSolved = false;
  #wantsHint = false;
  #error = "";
  #typist = new Typist((name) => this.#play((move) => this.#nameOf(move) === name));
  /** Keys can be pressed faster than the engine answers, so each action waits for the one before it. */
  #turn = Promise.resolve();

  /**
   * @param {Engines} engines
   * @param {SetUp} setUp
   */
  constructor(engines, setUp) {
    const { board } = setUp;
    this.engines = engines;
    this.setUp = setUp;
    this.part = partsOf("play");
    this.view = boardView(board, labelsOf(board.goal));
    this.known = new Knowledge(board.start, setUp.has_costs);
    this.#trail = [{ board: board.start, cost: 0 }];
    const field = this.part("field");
    setChildren(field, this.view.element);
    field.onclick = ({ target }) => {
      const cell =
        target instanceof Element && target.closest("[data-cell]")?.getAttribute("data-cell");
      if (cell) this.#play((move) => move.cell === Number(cell));
    };
    document.onkeydown = (event) => this.#press(event);
    const ways = [
      board.blank === null ? "Click a move" : "Click a tile",
      board.is_grid && "press the arrow keys",
    ];
    this.part("keys").textContent =
      `${ways.filter(Boolean).join(", ")} or type the name on a move's button.`;
    const back = (/** @type {() => number} */ kept) => () =>
      this.#act(() => this.#goTo(this.#trail.slice(0, kept())));
    setChildren(
      this.part("actions"),
      button("Hint", () => this.#act(() => this.#hint())),
      button(
        "Undo",
        back(() => Math.max(1, this.#trail.length - 1)),
      ),
      button(
        "Restart",
        back(() => 1),
      ),
    );
    this.part("best").hidden = true;
    this.#solve(board.start);
    this.#act(() => this.#goTo(this.#trail));
  }

  get #here() {
    return lastOf(this.#trail).board;
  }

  /**
   * Runs `action` after all earlier actions have finished.
   * @param {() => void | Promise<void>} action
   */
  #act(action) {
    this.#turn = this.#turn.then(action);
  }

  /**
   * Handles a key that is pressed while the game is in view, unless it is meant for a form.
   * @param {KeyboardEvent} event
   * @returns {boolean} Returning false keeps an arrow key from scrolling the page.
   */
  #press({ key, ctrlKey, metaKey, altKey, target }) {
    const isInForm = target instanceof Element && target.closest("input, select, textarea, .best");
    // Some keyboards type @ with Alt, or with Ctrl and Alt.
    const isShortcut = (ctrlKey || metaKey || altKey) && key !== "@";
    if (isShortcut || isInForm || !this.part("field").offsetParent) return true;
    const direction = this.setUp.board.is_grid && ARROWS[key];
    if (direction) this.#play((move) => move.direction === direction);
    else if (key.length === 1 && key !== " ")
      this.#act(() => {
        const name = this.#typist.type(
          key,
          this.#moves.map((move) => this.#nameOf(move)),
        );
        return this.#make((move) => this.#nameOf(move) === name);
      });
    return !direction;
  }

  /**
   * Plays, in its turn, the first legal move that passes the test.
   * @param {(move: Move) => boolean} isMeant
   */
  #play(isMeant) {
    this.#act(() => this.#make(isMeant));
  }

  /** @param {(move: Move) => boolean} isMeant */
  #make(isMeant) {
    const move = this.#moves.find(isMeant);
    return (
      move &&
      this.#goTo([
        ...this.#trail,
        { board: move.board, cost: lastOf(this.#trail).cost + move.cost },
      ])
    );
  }

  /**
   * Makes the last board of `trail` the current one, and asks the engine for its moves.
   * @param {Trail} trail
   */
  async #goTo(trail) {
    this.#typist.clear();
    const { answer, error } = await this.engines.quick.ask("moves", {
      task: "moves",
      ...this.setUp.request,
      start: lastOf(trail).board,
    });
    this.#error = error ?? "";
    if (answer)
      [this.#trail, this.#moves, this.#isSolved] = [trail, answer.moves, answer.is_solved];
    this.#wantsHint = false;
    // The search from the start may have been stopped, and the verdict on a solution needs it.
    if (this.#isSolved && !this.known.fromStart) this.#solve(this.known.start);
    this.#keepUp();
  }

  /**
   * Solves the current board if the start was solved in time. If it was not, the boards near it probably
   * cannot be either, and they are searched only when a hint needs that.
   */
  #keepUp() {
    const isCheap = this.known.fromStart?.status === "solved";
    if (isCheap && !this.known.wayFrom(this.#here)?.isProved) this.#solve(this.#here);
    this.#show();
  }

  #hint() {
    this.#wantsHint = true;
    if (!this.#isSolved && !this.known.wayFrom(this.#here)) this.#solve(this.#here);
    this.#show();
  }

  /** @param {string} board */
  #isSearching(board) {
    return [...this.#searching.values()].includes(board);
  }

  /**
   * Searches from `board`, unless that is under way.
   * @param {string} board
   */
  async #solve(board) {
    if (this.#isSearching(board)) return;
    const isStart = board === this.known.start;
    const asker = isStart ? "Solving the start" : "Solving your board";
    this.#searching.set(asker, board);
    this.#error = "";
    const { answer, error } = await this.engines.game.ask(asker, {
      task: "best",
      ...this.setUp.request,
      start: board,
      timeout: SECONDS_FOR_A_HINT,
    });
    this.#searching.delete(asker);
    this.#error =
      error ?? (answer.run.status === "stopped" ? `No path was found: ${answer.run.reason}.` : "");
    if (answer) this.known.learn(board, answer.run, answer.costs);
    if (isStart && answer?.run.path) this.#showBest(answer.run);
    // The user may have moved off the path while the engine was searching.
    if (answer?.run.status === "solved") this.#keepUp();
    else this.#show();
  }

  /**
   * Offers a replay of the path that was found from the start.
   * @param {Run} run
   */
  #showBest({ status, path = [], moves = [], unambiguous_moves }) {
    const [summary, body] = this.part("best").children;
    summary.textContent =
      status === "solved"
        ? `Watch a ${this.setUp.has_costs ? "cheapest" : "shortest"} solution`
        : "Watch the best path found";
    setChildren(body, playback(this.setUp.board, path.map(labelsOf), unambiguous_moves ?? moves));
    this.part("best").hidden = false;
  }

  #show() {
    const [board, isSolved] = [this.#here, this.#isSolved];
    this.known.learnFromNeighbours(board, this.#moves);
    const way = this.known.wayFrom(board);
    const isWaiting = this.#wantsHint && !isSolved && !way?.isProved && this.#isSearching(board);
    const next = this.#wantsHint && !isSolved && !isWaiting && way?.next;
    const hinted = this.#moves.find((move) => move.board === next);
    this.view.show(labelsOf(this.#here));
    for (const move of this.#moves) {
      const tile = this.view.element.querySelector(`[data-cell="${move.cell}"]`);
      tile?.classList.add("movable");
      tile?.classList.toggle("hinted", move === hinted);
    }
    const list = this.part("moves");
    const focused = [...list.children].findIndex((child) => child === document.activeElement);
    const moveButton = (/** @type {Move} */ move) =>
      button(this.#nameOf(move), () => this.#play((other) => other.board === move.board), {
        class: move === hinted ? "hinted" : "",
      });
    const buttons = this.#moves.map(moveButton);
    setChildren(list, buttons);
    // The buttons have been replaced, so the keyboard focus goes to the new one in the same place.
    buttons[Math.min(focused, this.#moves.length - 1)]?.focus();
    setChildren(
      this.part("score"),
      hinted && html("b", {}, `Hint: move ${this.#nameOf(hinted)}. `),
      isWaiting && html("b", {}, "Looking for a hint… "),
      this.known.score({ ...lastOf(this.#trail), moves: this.#trail.length - 1, isSolved }),
      isSolved && this.#isSearching(this.known.start) && " The engine is finding out…",
      ` ${this.#error}`,
    );
  }

  /**
   * Returns a move's name. If several moves have that name, the tile's cell is added, as in `W@3`.
   * @param {Move} move
   */
  #nameOf({ name, cell }) {
    return this.#moves.filter((other) => other.name === name).length > 1 ? `${name}@${cell}` : name;
  }
}
