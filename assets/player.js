// The player owns a cursor and a selection. All that it shows was computed by Python: see fimviz/figures/film.py.

import { Controls, PRESSABLE } from "./player-controls.js";
import { el, iconButton } from "./player-dom.js";
import { Nodes } from "./player-nodes.js";
import { Panel } from "./player-panel.js";
import { Picture } from "./player-picture.js";
import { applyPalette, colouring } from "./player-theme.js";
import { Timeline } from "./player-timeline.js";

const DECISION = 1;
const STEP_MS = 1400;
const SWEEP_MS = 9000;
const REST_MS = 250;

export class Player {
  /** `report` hears of the cursor and the selected name once the user has come to rest. */
  constructor(Plotly, film, { dark, report = () => {} }) {
    const colour = colouring(film, dark);
    Object.assign(this, { film, report, grain: DECISION, speed: 1, playing: false, selected: null, reasons: [] });
    this.timeline = new Timeline(film);
    this.picture = new Picture(Plotly, film, colour);
    this.panel = new Panel(Plotly, film, colour);
    this.nodes = film.scene && new Nodes(this.picture, (at) => this.choose(at));
    this.controls = new Controls(this);
    this.sentence = el("p", { class: "fv-sentence", "aria-live": "polite", "aria-atomic": "true" });
    this.kin = el("div", { class: "fv-kin" });
    this.element = el(
      "div",
      { class: "fv-player", role: "group", "aria-label": film.title },
      this.controls.element,
      el("div", { class: "fv-telling" }, this.sentence, this.kin, this.picture.tools()),
      el("div", { class: "fv-stage" }, this.picture.element, this.panel.element),
      this.nodes?.tip,
    );
    applyPalette(this.element, colour(film.palette, true), dark);
  }

  /** Call once the element is in the page. */
  async start(cursor, selectedName) {
    await this.picture.draw();
    this.picture.fit();
    this.panel.draw();
    this.place(cursor, selectedName);
    this.listening = new AbortController();
    document.addEventListener("keydown", (event) => this.hears(event) && this.controls.press(event), this.listening);
    this.element.dataset.ready = "";
  }

  /** Keys that the focused control has no use for go to the page's first player, so a presenter's clicker just works. */
  hears({ target }) {
    if (target.closest(".fv-player")) return this.element.contains(target);
    const spare = target.contains(this.element) || target.matches(PRESSABLE);
    return spare && document.querySelector(".fv-player") === this.element;
  }

  /** Moves as the page asks, and reports nothing. */
  place(cursor, selectedName) {
    const at = this.film.scene?.selectable ? this.film.scene.targets.findIndex(({ name }) => name === selectedName) : -1;
    this.pause();
    this.select(at < 0 ? null : at);
    this.show(cursor);
    this.panel.tables.light(this.film.scene?.targets[at]?.rows ?? []);
  }

  show(cursor) {
    const changes = this.timeline.seek(cursor);
    const { frame } = this.timeline;
    for (const { kind, address, value } of changes) if (kind === "reason") this.reasons[address[0]] = value;
    const words = this.reasons[this.selected] ?? frame.sentence;
    if (this.sentence.textContent !== words) this.say(words);
    this.picture.element.ariaLabel = `${this.film.title}. ${frame.sentence}`;
    this.element.dataset.cursor = this.timeline.cursor;
    this.controls.paint();
    this.panel.paint(changes, frame);
    this.picture.painter.paint(changes);
    this.picture.follow(this.timeline.cursor);
    this.nodes?.light(this.selected);
  }

  say(words) {
    const { sentence } = this;
    sentence.textContent = words;
    sentence.classList.remove("fv-long");
    sentence.classList.toggle("fv-long", sentence.scrollHeight > sentence.clientHeight + 2);
  }

  go(cursor) {
    this.pause();
    this.show(cursor);
    this.rest();
  }

  next(direction) {
    return this.timeline.find(direction, ({ grain }) => grain <= this.grain) ?? (direction > 0 ? this.timeline.last : 0);
  }

  step(direction) {
    this.go(this.next(direction));
  }

  toggle() {
    const { timeline } = this;
    if (this.playing) return this.go(timeline.cursor);
    const delay = timeline.frame.value === null ? STEP_MS : Math.min(STEP_MS, SWEEP_MS / timeline.last);
    const advance = (cursor) => {
      if (cursor === timeline.last) return this.go(cursor);
      this.show(cursor);
      this.ticking = setTimeout(() => advance(this.next(1)), delay / this.speed);
    };
    clearTimeout(this.resting);
    this.playing = true;
    advance(timeline.cursor === timeline.last ? 0 : this.next(1));
  }

  pause() {
    this.playing = false;
    clearTimeout(this.ticking);
  }

  /** A click on a node selects it where nodes have reasons, and otherwise jumps to the frame that decided it. */
  choose(at) {
    const { selectable, targets } = this.film.scene ?? {};
    if (selectable) {
      this.select(at === this.selected ? null : at);
      this.panel.tables.light(targets[this.selected]?.rows ?? []);
      this.go(this.timeline.cursor);
    } else if (targets?.[at]?.decided != null) {
      this.go(targets[at].decided);
    }
  }

  select(at) {
    this.selected = at;
    if (!this.film.scene?.selectable) return;
    const chips = ["above", "below"].map((side, which) => el("span", { class: `fv-${side}` }, this.film.scene.kin[which]));
    const clear = iconButton("close", "Clear the selection", () => this.choose(null));
    this.kin.replaceChildren(...(at === null ? [] : [...chips, clear]));
  }

  /** While the thumb is held, nothing is reported, so no rerun competes with the drag. */
  hold(held) {
    this.held = held;
    this.rest();
  }

  rest() {
    clearTimeout(this.resting);
    if (this.held) return;
    this.resting = setTimeout(() => this.report(this.timeline.cursor, this.selectedName), REST_MS);
  }

  get selectedName() {
    return this.film.scene?.targets[this.selected]?.name ?? null;
  }

  destroy() {
    this.pause();
    clearTimeout(this.resting);
    this.listening?.abort();
    this.picture.destroy();
    this.panel.destroy();
    this.element.remove();
  }
}
