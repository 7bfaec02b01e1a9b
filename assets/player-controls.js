// The row of controls, and the keys that do the same.

import { el, icon, iconButton, select } from "./player-dom.js";

const GRAINS = ["By phase", "By decision", "By detail"];
const SPEEDS = [0.5, 1, 2, 4, 8, 16];

/** Controls that need the space bar, and none of the player's other keys. */
export const PRESSABLE = "button:not([role]), input[type=checkbox]";

export class Controls {
  constructor(player) {
    const { film, timeline } = (this.player = player);
    const sweep = film.slider !== "Step";
    this.slider = el("input", {
      type: "range",
      min: 0,
      max: timeline.last,
      "aria-label": film.slider,
      input: () => player.go(this.slider.valueAsNumber),
      pointerdown: () => player.hold(true),
      pointerup: () => player.hold(false),
      pointercancel: () => player.hold(false),
    });
    this.reading = el("span", { class: "fv-reading" });
    const longest = Math.max(...film.frames.map((_, at) => this.words(at).length));
    this.reading.style.minWidth = `${longest * 0.92}ch`;
    this.toggle = iconButton("play", "Play", () => player.toggle());
    this.toggle.classList.add("fv-play");
    const buttons = [
      !sweep && iconButton("first", "First step", () => player.go(0)),
      iconButton("back", "Step back", () => player.step(-1)),
      this.toggle,
      iconButton("forward", "Step forward", () => player.step(1)),
      !sweep && iconButton("last", "Last step", () => player.go(timeline.last)),
    ];
    this.stops = Object.entries(film.stops).map(([tag, words]) => {
      const next = () => timeline.find(1, (frame) => frame.tags.includes(tag));
      const click = () => player.go(next());
      return { next, button: el("button", { type: "button", click }, `Run to ${words}`) };
    });
    this.nodes = this.nodeMenu();
    const moving = [
      el("div", { class: "fv-buttons" }, ...buttons),
      el("div", { class: "fv-track" }, el("span", { class: "fv-label" }, film.slider), this.slider, this.reading),
      this.grainMenu(),
      select("Speed", SPEEDS.map((speed) => [speed, `${speed}×`]), 1, (speed) => (player.speed = Number(speed))),
      ...this.stops.map(({ button }) => button),
    ];
    this.element = el("div", { class: "fv-controls" }, ...(timeline.last ? moving : []), this.nodes);
  }

  grainMenu() {
    const { film, grain } = this.player;
    const used = GRAINS.map((words, at) => [at, words]).filter(([at]) => film.frames.some((frame) => frame.grain === at));
    const chosen = used.findLast(([at]) => at <= grain) ?? used[0];
    this.player.grain = chosen[0];
    return used.length > 1 && select("Size of a step", used, chosen[0], (at) => (this.player.grain = Number(at)));
  }

  /** The keyboard's way to click a node. */
  nodeMenu() {
    const { targets = [], selectable } = this.player.film.scene ?? {};
    const options = targets.flatMap(({ name, decided }, at) => (selectable || decided !== null ? [[at, name]] : []));
    if (!options.length) return null;
    const label = selectable ? "Select" : "Run to";
    const menu = select(label, [["", `${label}…`], ...options], "", (at) => this.player.choose(at ? Number(at) : null));
    menu.classList.add("fv-nodes");
    return menu;
  }

  words(at) {
    const { frames } = this.player.film;
    return frames[at].reading ?? `${(at + 1).toLocaleString("en")} of ${frames.length.toLocaleString("en")}`;
  }

  paint() {
    const { timeline, playing, selected } = this.player;
    this.slider.value = timeline.cursor;
    this.slider.style.setProperty("--done", timeline.cursor / (timeline.last || 1));
    this.reading.textContent = this.slider.ariaValueText = this.words(timeline.cursor);
    const action = playing ? "Pause" : "Play";
    if (this.toggle.title !== action) {
      this.toggle.title = this.toggle.ariaLabel = action;
      this.toggle.replaceChildren(icon(action.toLowerCase()));
    }
    for (const { next, button } of this.stops) button.disabled = next() === null;
    const decidedHere = this.player.film.scene?.targets[this.nodes?.value]?.decided === timeline.cursor;
    if (this.nodes && (this.player.film.scene.selectable || !decidedHere)) this.nodes.value = selected ?? "";
  }

  /** Leaves a focused control the keys that are its own. */
  press(event) {
    const { player } = this;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const { key, target } = event;
    const own = key === " " ? `select, ${PRESSABLE}` : key.startsWith("Arrow") ? "select, input[type=range]" : "select";
    const action = {
      ArrowRight: () => player.step(1),
      ArrowLeft: () => player.step(-1),
      PageDown: () => player.step(1),
      PageUp: () => player.step(-1),
      Home: () => player.go(0),
      End: () => player.go(player.timeline.last),
      " ": () => player.toggle(),
    }[key];
    if (key === "Escape") player.choose(null);
    if (!action || target.matches(own)) return;
    event.preventDefault();
    action();
  }
}
