// Controls, made of native buttons and inputs so that keyboards and screen readers work.

import { button, html } from "shared/dom.js";
import { grouped } from "shared/words.js";

let choicesMade = 0;

/** Radio buttons for `options`, which maps labels to values. The one at `first` is chosen. */
export function choice(title, options, onChange, first = 0) {
  const name = `choice-${choicesMade++}`;
  const values = Object.values(options);
  const control = { value: values[first], element: null };
  const labels = Object.keys(options).map((label, index) => {
    const input = html("input", { type: "radio", name, autocomplete: "off" });
    input.checked = index === first;
    input.addEventListener("change", () => {
      control.value = values[index];
      onChange?.();
    });
    return html("label", {}, input, label);
  });
  control.element = html(
    "div",
    { class: "choice", role: "radiogroup", "aria-label": title },
    html("span", {}, title),
    labels,
  );
  return control;
}

/** Play, back, step and scrub through the positions from 0 to `last`. It never starts by itself. */
export class Player {
  #timer = null;

  constructor({ noun, last, position = 0, perSecond, onChange }) {
    this.noun = noun;
    this.last = last;
    this.position = position;
    this.perSecond = perSecond;
    this.onChange = onChange;
    this.play = button("Play", () => (this.#timer === null ? this.#start() : this.#pause()), {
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
    // The slider announces its own value; an output that did too would chatter during play.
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
   * Starts again, with other positions.
   * @param {number} last
   */
  reset(last) {
    this.last = this.slider.max = last;
    this.#seek(0);
  }

  #start() {
    if (this.position === this.last) this.#moveTo(0);
    this.play.textContent = "Pause";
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
    this.#timer = null;
    this.play.textContent = "Play";
  }

  #seek(position) {
    this.#pause();
    this.#moveTo(position);
  }

  #moveTo(position) {
    this.position = Math.max(0, Math.min(position, this.last));
    this.#showPosition();
    this.onChange();
  }

  #showPosition() {
    this.slider.value = this.position;
    this.readout.textContent = `${this.noun} ${grouped(this.position)} of ${grouped(this.last)}`;
    // Not `disabled`, which would drop the keyboard's focus.
    this.back.setAttribute("aria-disabled", this.position === 0);
    this.step.setAttribute("aria-disabled", this.position === this.last);
  }
}
