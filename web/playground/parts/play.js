// Section 2 lets the user play the puzzle by hand, and compares their moves with a shortest solution.

import { lastOf } from "shared/arrays.js";
import { boardView, labelsOf } from "shared/board.js";
import { button, html, partsOf, setChildren } from "shared/dom.js";
import { playback } from "shared/playback.js";
import { counted, inProse } from "shared/words.js";

/** @import { Run } from "shared/types.js" */
/** @import { Engines } from "playground/parts/engine.js" */
/** @import { Move, SetUp } from "playground/types.js" */

/**
 * What a search has found out about one board.
 * @typedef {object} Knowledge
 * @property {Run} run The search.
 * @property {number} left The moves from this board to the goal, or Infinity if there is no path.
 * @property {string} [next] The next board on that path.
 */

/** @type {Record<string, string | undefined>} The engine's name for each arrow key's direction. */
const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
const SECONDS_FOR_A_HINT = 20;
/** How long to wait for another key when the typed text could be the start of a longer name. */
const PAUSE_MILLISECONDS = 700;

/** A game on one board. The engine lists the legal moves, and finds the distance to the goal. */
export class Game {
  /**
   * @type {string[]} The boards that the user has been through, from the start to the current one.
   */
  #trail;
  /** @type {Move[]} */
  #moves = [];
  /** @type {Map<string, Knowledge>} The key is a board's text. */
  #known = new Map();
  #isSolved = false;
  #wantsHint = false;
  #error = "";
  #typed = "";
  #pause = 0;
  /**
   * Keys can be pressed faster than the engine answers, so each action waits for the one before it.
   */
  #turn = Promise.resolve();

  /**
   * @param {Engines} engines
   * @param {SetUp} setUp
   */
  constructor(engines, setUp) {
    this.engines = engines;
    this.setUp = setUp;
    this.part = partsOf("play");
    this.view = boardView(setUp.board, labelsOf(setUp.board.goal));
    this.#trail = [setUp.board.start];
    const field = this.part("field");
    setChildren(field, this.view.element);
    field.onclick = ({ target }) => {
      const tile = target instanceof Element ? target.closest("[data-cell]") : null;
      if (!tile) return;
      const cell = Number(tile.getAttribute("data-cell"));
      this.#play((move) => move.cell === cell);
    };
    field.onkeydown = (event) => this.#press(event);
    setChildren(
      this.part("actions"),
      button("Hint", () => this.#act(() => this.#hint())),
      button("Undo", () =>
        this.#act(() => this.#goTo(this.#trail.slice(0, Math.max(1, this.#trail.length - 1)))),
      ),
      button("Restart", () => this.#act(() => this.#goTo(this.#trail.slice(0, 1)))),
    );
    this.part("best").hidden = true;
    this.#findBest();
    this.#act(() => this.#goTo(this.#trail));
  }

  get #here() {
    return lastOf(this.#trail);
  }

  /**
   * Runs `action` after all earlier actions have finished.
   * @param {() => void | Promise<void>} action
   */
  #act(action) {
    this.#turn = this.#turn.then(action);
  }

  /**
   * Handles a key that is pressed on the board.
   * @param {KeyboardEvent} event
   * @returns {boolean} Returning false keeps an arrow key from scrolling the page.
   */
  #press({ key, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return true;
    const direction = this.setUp.board.is_grid && ARROWS[key];
    if (direction) this.#play((move) => move.direction === direction);
    else if (key.length === 1) this.#act(() => this.#type(key));
    return !direction;
  }

  /**
   * Adds a key to the name that is being typed, and plays the move once its name is complete. If the
   * name is also the start of another, as "1" is of "15", the move is played only after a pause.
   * @param {string} key
   */
  #type(key) {
    clearTimeout(this.#pause);
    const begun = (/** @type {string} */ text) =>
      this.#moves.filter((move) => move.name.startsWith(text));
    this.#typed = begun(this.#typed + key).length > 0 ? this.#typed + key : key;
    const [meant, whole] = [
      begun(this.#typed),
      this.#moves.find((move) => move.name === this.#typed),
    ];
    const finish = () => {
      this.#typed = "";
      return whole && this.#goTo([...this.#trail, whole.board]);
    };
    if (meant.every((move) => move.name === this.#typed)) return finish();
    this.#pause = setTimeout(() => this.#act(finish), PAUSE_MILLISECONDS);
  }

  /**
   * Plays the first legal move that passes the test, if there is one.
   * @param {(move: Move) => boolean} isMeant
   */
  #play(isMeant) {
    this.#act(() => {
      const move = this.#moves.find(isMeant);
      return move && this.#goTo([...this.#trail, move.board]);
    });
  }

  /**
   * Makes the last board of `trail` the current one, and asks the engine for its moves.
   * @param {string[]} trail
   */
  async #goTo(trail) {
    clearTimeout(this.#pause);
    this.#typed = "";
    const { answer, error } = await this.engines.quick.ask("moves", {
      task: "moves",
      ...this.setUp.request,
      start: trail.at(-1),
    });
    this.#error = error ?? "";
    if (answer)
      [this.#trail, this.#moves, this.#isSolved] = [trail, answer.moves, answer.is_solved];
    this.#wantsHint = false;
    // If the start could not be solved in time, the boards near it probably cannot be either. They
    // are then searched only when the user asks for a hint.
    const isCheap = this.#known.get(trail[0])?.run.status === "solved";
    if (isCheap && !this.#known.has(this.#here)) this.#findBest();
    this.#show();
  }

  #hint() {
    this.#wantsHint = true;
    if (!this.#known.has(this.#here)) this.#findBest();
    this.#show();
  }

  /** Searches from the current board, and records the moves left from every board on the path. */
  async #findBest() {
    const start = this.#here;
    const isFirst = start === this.#trail[0];
    const { answer: run, error } = await this.engines.slow.ask(
      isFirst ? "Solving the start" : "Solving your board",
      { task: "best", ...this.setUp.request, start, timeout: SECONDS_FOR_A_HINT },
    );
    this.#error = error ?? (run?.status === "stopped" ? `No path was found: ${run.reason}.` : "");
    if (run?.status === "unsolvable") this.#known.set(start, { run, left: Infinity });
    run?.path?.forEach((board, made, path) => {
      const left = path.length - 1 - made;
      if (left < (this.#known.get(board)?.left ?? Infinity))
        this.#known.set(board, { left, next: path[made + 1], run });
    });
    if (isFirst && run?.path) this.#showBest(run);
    // The user may have moved off the path while the engine was searching.
    if (run?.status === "solved" && !this.#known.has(this.#here)) this.#findBest();
    this.#show();
  }

  /**
   * Offers a replay of the path that was found from the start.
   * @param {Run} run
   */
  #showBest({ status, path = [], moves = [], unambiguous_moves }) {
    const [summary, body] = this.part("best").children;
    summary.textContent =
      status === "solved" ? "Watch a shortest solution" : "Watch the best path found";
    setChildren(body, playback(this.setUp.board, path.map(labelsOf), unambiguous_moves ?? moves));
    this.part("best").hidden = false;
  }

  #show() {
    const next = this.#wantsHint && this.#known.get(this.#here)?.next;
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
      this.#score(),
    );
  }

  /**
   * Returns a move's name. If several moves have that name, the tile's cell is added, as in `W@3`.
   * @param {Move} move
   */
  #nameOf({ name, cell }) {
    return this.#moves.filter((other) => other.name === name).length > 1 ? `${name}@${cell}` : name;
  }

  /** Says how many moves the user has made, and how that compares with a shortest solution. */
  #score() {
    const made = this.#trail.length - 1;
    const [first, now] = [this.#known.get(this.#trail[0]), this.#known.get(this.#here)];
    const progress = `${this.#isSolved ? "Solved in" : "You have made"} ${counted(made, "move")}.`;
    if (first?.run.status === "unsolvable")
      return `${progress} There is no solution: ${inProse(first.run.reason)}.`;
    if (first?.run.status !== "solved") {
      const path =
        now &&
        now.left < Infinity &&
        !this.#isSolved &&
        `A path of ${counted(now.left, "move")} is known from here, not proved shortest.`;
      return [progress, path, this.#error].filter(Boolean).join(" ");
    }
    const left = this.#isSolved ? 0 : now?.run.status === "solved" ? now.left : null;
    const shortest = `${progress} The shortest solution has ${first.left}.`;
    if (left === null) return `${shortest} ${this.#error}`;
    const extra = made + left - first.left;
    if (this.#isSolved)
      return `${shortest} ${extra === 0 ? "Yours is a shortest one." : `Yours is ${extra} over.`}`;
    return `${shortest} From here it takes ${left}, ${extra === 0 ? "so you are on a shortest path" : `which is ${extra} over in all`}.`;
  }
}
