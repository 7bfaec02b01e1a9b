// Sliders whose captions foretell a result: see fimviz/ui/explore/sized_slider.py for the other half.

import { el } from "./player-dom.js";

// A held thumb that rests this long is followed by the page, where the result is quick to make.
const REST_MS = 250;

const mounts = new WeakMap();

class Slider {
  constructor(label) {
    this.input = el("input", {
      type: "range",
      "aria-label": label,
      input: () => this.slide(),
      change: () => this.send(),
      pointerdown: ({ button }) => (this.held = button === 0),
      pointerup: () => this.letGo(),
      pointercancel: () => this.letGo(),
    });
    this.caption = el("b", { "aria-hidden": "true" });
    this.element = el("div", { class: "fv-slider" }, el("span", {}, label), this.caption, this.input);
  }

  get stop() {
    return this.shown.stops[this.input.valueAsNumber];
  }

  /** An answer to an earlier move would pull the thumb back, and so would any answer while it is held. */
  update(answer) {
    this.answer = answer;
    if (this.held || (this.move && answer.heard !== this.move.stamp)) return;
    Object.assign(this, { shown: answer, value: answer.value, move: null });
    this.input.max = answer.stops.length - 1;
    this.input.value = answer.stops.findIndex(({ value }) => value === answer.value);
    this.paint();
  }

  slide() {
    this.paint();
    clearTimeout(this.resting);
    if (this.stop.quick) this.resting = setTimeout(() => this.send(), REST_MS);
  }

  send() {
    clearTimeout(this.resting);
    if (this.stop.value === this.value) return;
    this.value = this.stop.value;
    this.move = { value: this.value, stamp: performance.timeOrigin + performance.now() };
    this.report();
  }

  /** There is no change event when the thumb ends where it began, though the page may have followed it away. */
  letGo() {
    this.held = false;
    this.send();
    this.update(this.answer);
  }

  paint() {
    this.caption.textContent = this.input.ariaValueText = this.stop.caption;
    this.element.style.setProperty("--done", this.input.value / this.input.max || 0);
  }
}

export function render({ parentElement, data, setStateValue }) {
  const host = parentElement.querySelector(".fv-sliders");
  const known = mounts.get(host);
  const sliders = new Map(data.map(({ name, label }) => [name, known?.get(name) ?? new Slider(label)]));
  mounts.set(host, sliders);
  // A report may take the place of one that was not yet heard, so it holds every move that awaits its answer.
  const report = () => setStateValue("moves", Object.fromEntries([...sliders].map(([name, { move }]) => [name, move])));
  // A slider that stays is not moved in the page, which would take its focus away.
  known?.forEach(({ element }, name) => sliders.has(name) || element.remove());
  data.forEach((answer, at) => {
    const slider = Object.assign(sliders.get(answer.name), { report });
    slider.update(answer);
    if (slider.element !== host.children[at]) host.insertBefore(slider.element, host.children[at] ?? null);
  });
}
