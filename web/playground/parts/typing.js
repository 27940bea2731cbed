// Turns the keys that a player types into the names of moves.

/** How long to wait for another key when the typed text could be the start of a longer name. */
const PAUSE_MILLISECONDS = 700;
/** A name that is not whole yet, such as `W@`, is kept for longer. */
const PATIENCE_MILLISECONDS = 3000;

export class Typist {
  #typed = "";
  #pause = 0;

  /** @param {(name: string) => void} onPause Called with a name that the player has stopped after. */
  constructor(onPause) {
    this.onPause = onPause;
  }

  clear() {
    clearTimeout(this.#pause);
    this.#typed = "";
  }

  /**
   * Adds a key, and returns the name that it completes, if any. If that name is also the start of
   * another, as "1" is of "15", it counts only after a pause.
   * @param {string} key
   * @param {string[]} names The moves that can be made.
   */
  type(key, names) {
    const begun = (/** @type {string} */ text) => names.filter((name) => name.startsWith(text));
    const longer = this.#typed + key;
    const tries = [longer, longer.toUpperCase(), key, key.toUpperCase()];
    // The digits after an @ are a cell, and never the name of another move.
    const isCell = /@\d*$/.test(longer);
    const typed =
      tries.slice(0, isCell ? 2 : 4).find((text) => begun(text).length > 0) ??
      (isCell ? longer : "");
    this.clear();
    const isWhole = names.includes(typed);
    if (isWhole && begun(typed).length === 1) return typed;
    this.#typed = typed;
    const finish = () => {
      this.clear();
      if (isWhole) this.onPause(typed);
    };
    this.#pause = setTimeout(finish, isWhole ? PAUSE_MILLISECONDS : PATIENCE_MILLISECONDS);
  }
}
