// Section 2: playing by hand, against the engine's best.

import { boardView, labelsOf } from "shared/board.js";
import { button, html, partsOf, setChildren } from "shared/dom.js";
import { playback } from "shared/playback.js";
import { counted, inProse } from "shared/words.js";

/** @import { Engine } from "playground/parts/engine.js" */

const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
const SECONDS_FOR_A_HINT = 20;
const PAUSE_MILLISECONDS = 700;

/** One board's game. The engine says which moves there are, and how far the goal is. */
export class Game {
  /** @type {string[]} */
  #trail;
  /** @type {Move[]} */
  #moves = [];
  /** @type {Map<string, { left?: number, next?: string, run: Run }>} By board: what is known of the way on. */
  #known = new Map();
  #isSolved = false;
  #wantsHint = false;
  #error = "";
  #typed = "";
  #pause = 0;
  /** Keys may come faster than answers, so each action waits for the one before. */
  #turn = Promise.resolve();

  /**
   * @param {{ quick: Engine, slow: Engine }} engines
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
    field.onclick = (/** @type {any} */ event) => {
      const cell = Number(event.target.closest("[data-cell]")?.dataset.cell);
      this.#play((move) => move.cell === cell);
    };
    field.onkeydown = (/** @type {KeyboardEvent} */ event) => this.#press(event);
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
    return this.#trail.at(-1);
  }

  /** @param {() => void | Promise<void>} action */
  #act(action) {
    this.#turn = this.#turn.then(action);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} False keeps an arrow key from scrolling the page.
   */
  #press({ key, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return true;
    const direction = this.setUp.board.is_grid && ARROWS[key];
    if (direction) this.#play((move) => move.direction === direction);
    else if (key.length === 1) this.#act(() => this.#type(key));
    return !direction;
  }

  /**
   * A name is played once it is whole. If it also begins another, that waits for a pause.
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

  /** @param {(move: Move) => boolean} isMeant */
  #play(isMeant) {
    this.#act(() => {
      const move = this.#moves.find(isMeant);
      return move && this.#goTo([...this.#trail, move.board]);
    });
  }

  /** @param {string[]} trail */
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
    // Where the start took all the time allowed, every move would too.
    const isCheap = this.#known.get(trail[0])?.run.status === "solved";
    if (isCheap && !this.#known.has(this.#here)) this.#findBest();
    this.#show();
  }

  #hint() {
    this.#wantsHint = true;
    if (!this.#known.has(this.#here)) this.#findBest();
    this.#show();
  }

  async #findBest() {
    const start = this.#here;
    const isFirst = start === this.#trail[0];
    const request = { task: "best", ...this.setUp.request, start, timeout: SECONDS_FOR_A_HINT };
    const { answer, error } = await this.engines.slow.ask(
      isFirst ? "Solving the start" : "Solving your board",
      request,
    );
    /** @type {Run} */
    const run = answer;
    this.#error = error ?? (run.status === "stopped" ? `No path was found: ${run.reason}.` : "");
    if (run?.status === "unsolvable") this.#known.set(start, { run });
    run?.path?.forEach((board, made) => {
      const left = run.length - made;
      if (!(this.#known.get(board)?.left <= left))
        this.#known.set(board, { left, next: run.path[made + 1], run });
    });
    if (isFirst && run?.path) this.#showBest(run);
    if (run?.status === "solved" && !this.#known.has(this.#here)) this.#findBest();
    this.#show();
  }

  /** @param {Run} run */
  #showBest({ status, path, moves, unambiguous_moves }) {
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
    const focused = [...list.children].indexOf(document.activeElement);
    const moveButton = (/** @type {Move} */ move) =>
      button(this.#nameOf(move), () => this.#play((other) => other.board === move.board), {
        class: move === hinted ? "hinted" : "",
      });
    setChildren(list, this.#moves.map(moveButton));
    list.children[Math.min(focused, this.#moves.length - 1)]?.focus();
    setChildren(
      this.part("score"),
      hinted && html("b", {}, `Hint: move ${this.#nameOf(hinted)}. `),
      this.#score(),
    );
  }

  /** @param {Move} move */
  #nameOf({ name, cell }) {
    return this.#moves.filter((other) => other.name === name).length > 1 ? `${name}@${cell}` : name;
  }

  #score() {
    const made = this.#trail.length - 1;
    const [first, now] = [this.#known.get(this.#trail[0]), this.#known.get(this.#here)];
    const progress = `${this.#isSolved ? "Solved in" : "You have made"} ${counted(made, "move")}.`;
    if (first?.run.status === "unsolvable")
      return `${progress} There is no solution: ${inProse(first.run.reason)}.`;
    if (first?.run.status !== "solved") {
      const path =
        now &&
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
