// A map that the user can change: its cells, its start and its goals. A cell's number runs along the rows.

/** @typedef {"wall" | "costly" | "erase" | "start" | "goal"} Tool */

const GROUND = { wall: "#", costly: "5", erase: "." };

export class Grid {
  /**
   * @param {{ width: number, cells: string }} outline
   * @param {number} start
   * @param {number[]} goals
   */
  constructor({ width, cells }, start, goals) {
    this.width = width;
    this.height = cells.length / width;
    this.cells = [...cells];
    this.start = start;
    this.goals = goals;
  }

  /**
   * The x and y of a cell.
   * @param {number} cell
   */
  place(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  /**
   * The cell at x and y or, if that is off the map, the nearest one.
   * @param {number[]} place
   */
  cellAt([x, y]) {
    /** @type {(value: number, size: number) => number} */
    const inside = (value, size) => Math.max(0, Math.min(Math.floor(value), size - 1));
    return inside(y, this.height) * this.width + inside(x, this.width);
  }

  /**
   * Applies a tool to a cell. Nothing can be put on the start or a goal, and those stay off the walls.
   * @param {Tool} tool
   * @param {number} cell
   */
  apply(tool, cell) {
    if (cell === this.start || this.goals.includes(cell)) return;
    if (tool !== "start" && tool !== "goal") this.cells[cell] = GROUND[tool];
    else if (this.cells[cell] === "#") return;
    else if (tool === "start") this.start = cell;
    else this.goals = [cell];
  }

  /** The map as a maze, which the engine reads. A maze has no water, so that becomes a wall. */
  text() {
    const marks = this.cells.map((ground, cell) => {
      if (cell === this.start) return "S";
      return this.goals.includes(cell) ? "G" : ground.replace("~", "#");
    });
    const row = (/** @type {number} */ y) =>
      marks.slice(y * this.width, (y + 1) * this.width).join("");
    return Array.from({ length: this.height }, (_, y) => row(y)).join("\n");
  }
}
