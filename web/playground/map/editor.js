// Lets the user draw on a map with a mouse, a finger or the keys.

/** @import { Grid, Tool } from "playground/map/grid.js" */

/** @type {Record<string, number[] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, Tool | undefined>} */
const KEYS = { s: "start", g: "goal", w: "wall", c: "costly", e: "erase" };

export const EDITOR_HELP =
  "Draw on either picture, and drag S or G to move it. With keys: the arrows move the cursor, Space uses the tool, Shift and an arrow draws a line, and S or G puts that mark there.";

export class Editor {
  /** @type {Grid | undefined} The map, or nothing while a graph is shown. */
  grid;
  /** The cell of the keyboard's cursor. */
  cursor = 0;
  /** @type {Tool | undefined} What the pointer draws with, while it is down. */
  #held;

  /**
   * @param {{ value: Tool }} tool The chosen tool.
   * @param {(isFinished: boolean) => void} onChange Called when the map or the cursor has changed. A
   *   stroke of the pointer is finished only when the pointer is lifted.
   */
  constructor(tool, onChange) {
    this.tool = tool;
    this.onChange = onChange;
  }

  /** @param {SVGSVGElement} picture A picture whose unit is one cell. */
  listenTo(picture) {
    /** @type {(grid: Grid, event: PointerEvent) => number} */
    const cellUnder = (grid, { clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
        picture.getScreenCTM()?.inverse(),
      );
      return grid.cellAt([x, y]);
    };
    picture.addEventListener("pointerdown", (event) => {
      const { grid } = this;
      if (!grid || event.button !== 0) return;
      picture.setPointerCapture(event.pointerId);
      const cell = (this.cursor = cellUnder(grid, event));
      this.#held =
        cell === grid.start ? "start" : grid.goals.includes(cell) ? "goal" : this.tool.value;
      this.#drawTo(grid, this.#held, cell);
    });
    picture.addEventListener("pointermove", (event) => {
      if (this.grid && this.#held) this.#drawTo(this.grid, this.#held, cellUnder(this.grid, event));
    });
    for (const type of ["pointerup", "pointercancel"])
      picture.addEventListener(type, () => {
        if (this.#held) this.onChange(true);
        this.#held = undefined;
      });
    picture.addEventListener("keydown", (event) => this.grid && this.#press(this.grid, event));
  }

  /**
   * Draws a line from the cursor, since a fast pointer skips cells.
   * @param {Grid} grid
   * @param {Tool} tool
   * @param {number} end
   */
  #drawTo(grid, tool, end) {
    const [from, to] = [grid.place(this.cursor), grid.place(end)];
    const steps = Math.max(1, ...from.map((value, axis) => Math.abs(to[axis] - value)));
    for (let step = 0; step <= steps; step++)
      grid.apply(
        tool,
        grid.cellAt(from.map((value, axis) => value + 0.5 + ((to[axis] - value) * step) / steps)),
      );
    this.cursor = end;
    this.onChange(false);
  }

  /**
   * @param {Grid} grid
   * @param {KeyboardEvent} event
   */
  #press(grid, event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = STEPS[event.key];
    const usesTool = step ? event.shiftKey : [" ", "Enter"].includes(event.key);
    const tool = usesTool ? this.tool.value : KEYS[event.key.toLowerCase()];
    if (!step && !tool) return;
    event.preventDefault();
    const end = grid.cellAt(
      grid.place(this.cursor).map((value, axis) => value + (step?.[axis] ?? 0)),
    );
    if (tool) this.#drawTo(grid, tool, end);
    this.cursor = end;
    this.onChange(Boolean(tool));
  }
}
