// Controls that both pages use. They are made of the browser's own buttons and inputs, so they work
// with a keyboard and with a screen reader.

import { button, html, setAttributes, setChildren } from "shared/dom.js";
import { grouped } from "shared/words.js";

/** Counts the groups of radio buttons, because each group needs a name of its own. */
let choicesMade = 0;

/**
 * Makes a group of radio buttons. The result's `value` is always that of the chosen option.
 * @template T
 * @param {string} title
 * @param {Record<string, T>} options Maps the label of each option to its value.
 * @param {(() => void) | null} onChange
 * @param {number} first The index of the option that is chosen at first.
 * @returns {{ value: T, element: HTMLElement }}
 */
export function choice(title, options, onChange, first = 0) {
  const name = `choice-${choicesMade++}`;
  const values = Object.values(options);
  const element = html("div", { class: "choice", role: "radiogroup", "aria-label": title });
  const control = { value: values[first], element };
  const labels = Object.keys(options).map((label, index) => {
    const input = html("input", { type: "radio", name, autocomplete: "off" });
    input.checked = index === first;
    input.addEventListener("change", () => {
      control.value = values[index];
      onChange?.();
    });
    return html("label", {}, input, label);
  });
  setChildren(element, html("span", {}, title), labels);
  return control;
}

/**
 * Play, Back and Step buttons and a slider, which move through the positions from 0 to `last`.
 * It plays only after the user presses Play.
 */
export class Player {
  /** @type {number | undefined} The interval timer, while it is playing. */
  #timer;

  /**
   * @param {object} options
   * @param {string} options.noun What a position is called, as in "Step 3 of 20".
   * @param {number} options.last
   * @param {number} [options.position] The position to begin at.
   * @param {() => number} options.perSecond Returns how many positions to play in a second.
   * @param {() => void} options.onChange Called after each change of position.
   */
  constructor({ noun, last, position = 0, perSecond, onChange }) {
    this.noun = noun;
    this.last = last;
    this.position = position;
    this.perSecond = perSecond;
    this.onChange = onChange;
    this.play = button("Play", () => (this.#timer === undefined ? this.#start() : this.#pause()), {
      class: "play",
    });
    this.back = button("Back", () => this.#seek(this.position - 1));
    this.step = button("Step", () => this.#seek(this.position + 1));
    this.slider = html("input", {
      type: "range",
      max: last,
      "aria-label": noun,
      autocomplete: "off",
    });
    this.slider.addEventListener("input", () => this.#seek(this.slider.valueAsNumber));
    // A screen reader already announces the slider's value. Announcing this text too would
    // interrupt the listener at every position during play.
    this.readout = html("output", { "aria-live": "off" });
    this.element = html(
      "div",
      { class: "player" },
      this.play,
      this.back,
      this.step,
      this.slider,
      this.readout,
    );
    this.#showPosition();
  }

  /**
   * Changes the number of positions. The position stays, as far as it can, unless one is given.
   * @param {number} last
   */
  resize(last, position = this.position) {
    this.last = last;
    this.slider.max = String(last);
    this.#moveTo(position);
  }

  /**
   * Stops playing, and goes back to position 0 with a new number of positions.
   * @param {number} last
   */
  reset(last) {
    this.#pause();
    this.resize(last, 0);
  }

  #start() {
    if (this.position === this.last) this.#moveTo(0);
    this.play.textContent = "Pause";
    // `due` counts the positions that should have been played by now, including a fraction of one.
    let [due, before] = [0, performance.now()];
    this.#timer = setInterval(() => {
      const now = performance.now();
      due += ((now - before) / 1000) * this.perSecond();
      before = now;
      if (due >= 1) this.#moveTo(this.position + Math.floor(due));
      due %= 1;
      if (this.position === this.last) this.#pause();
    }, 25);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.play.textContent = "Play";
  }

  /**
   * Stops playing, and goes to `position`.
   * @param {number} position
   */
  #seek(position) {
    this.#pause();
    this.#moveTo(position);
  }

  /** @param {number} position */
  #moveTo(position) {
    this.position = Math.max(0, Math.min(position, this.last));
    this.#showPosition();
    this.onChange();
  }

  #showPosition() {
    this.slider.value = String(this.position);
    this.readout.textContent = `${this.noun} ${grouped(this.position)} of ${grouped(this.last)}`;
    // The `disabled` attribute would take the keyboard focus away from the button, so it is not used.
    setAttributes(this.back, { "aria-disabled": this.position === 0 });
    setAttributes(this.step, { "aria-disabled": this.position === this.last });
  }
}
