// The figure on the screen: its size, its zoom and its downloads.

import { el, iconButton } from "./player-dom.js";
import { FigurePainter, ScenePainter } from "./player-painters.js";

const ZOOM_STEP = 1.6;
const PRESENTING_SCALE = 1.25;
// A chart is laid out at least this wide and then shrunk, as its labels would collide in less.
const LEAST_CHART_WIDTH = 680;

export class Picture {
  constructor(Plotly, film, colour) {
    Object.assign(this, { Plotly, film, colour, scene: film.scene, zoom: 1, scale: 1 });
    this.figure = colour(film.figure);
    this.figure.layout.template = colour(film.template);
    this.plot = el("div", { class: "fv-plot" });
    this.sheet = el("div", { class: "fv-sheet" }, this.plot);
    this.element = el("div", { class: "fv-picture", role: "img", tabindex: 0 }, this.sheet);
  }

  tools() {
    const download = (format) =>
      el("button", { type: "button", title: `Download the picture as ${format}`, click: () => this.download(format) }, format);
    const zoomOut = iconButton("minus", "Zoom out", () => this.zoomBy(1 / ZOOM_STEP));
    const zoomIn = iconButton("plus", "Zoom in", () => this.zoomBy(ZOOM_STEP));
    return el("div", { class: "fv-tools" }, ...(this.scene ? [zoomOut, zoomIn] : []), download("SVG"), download("PNG"));
  }

  async draw() {
    await this.redraw();
    this.painter = this.scene
      ? new ScenePainter(this.plot, this.figure, this.colour)
      : new FigurePainter(() => this.redraw(), this.figure, this.colour);
    this.resizes = new ResizeObserver(() => this.fit());
    this.resizes.observe(this.element, { box: "border-box" });
  }

  redraw() {
    const config = { staticPlot: Boolean(this.scene), displayModeBar: false, showTips: false };
    // Plotly compares the new figure with the old, and writes into both, so it gets a copy.
    return this.Plotly.react(this.plot, { ...structuredClone(this.figure), config });
  }

  /** A scene keeps its own size and is scaled as a whole, so labels that do not overlap never will. */
  fit() {
    const room = { width: this.element.offsetWidth, height: this.element.offsetHeight };
    if (!room.width || !room.height) return;
    let size = this.scene;
    if (size) {
      this.scale = this.zoom * Math.min(room.width / size.width, room.height / size.height);
      this.element.classList.toggle("fv-too-small", this.painter.hideTextBelow(size.smallestText / this.scale));
      this.element.classList.toggle("fv-zoomed", this.zoom > 1);
    } else {
      this.scale = Math.min(this.element.closest(".fv-presenting") ? PRESENTING_SCALE : 1, room.width / LEAST_CHART_WIDTH);
      size = { width: Math.floor(room.width / this.scale), height: Math.floor(room.height / this.scale) };
      Object.assign(this.figure.layout, size);
      this.redraw();
    }
    this.plot.style.transform = `scale(${this.scale})`;
    this.sheet.style.width = `${Math.floor(size.width * this.scale)}px`;
    this.sheet.style.height = `${Math.floor(size.height * this.scale)}px`;
  }

  zoomBy(factor) {
    const view = this.element;
    const x = (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth;
    const y = (view.scrollTop + view.clientHeight / 2) / view.scrollHeight;
    if (factor < 1 || this.scale < 2.5) this.zoom = Math.max(1, Math.round(100 * this.zoom * factor) / 100);
    this.fit();
    view.scrollTo(x * view.scrollWidth - view.clientWidth / 2, y * view.scrollHeight - view.clientHeight / 2);
  }

  /** While zoomed in, keeps the place where a step happens in view. */
  follow(cursor) {
    const focus = this.zoom > 1 && this.scene.focus[cursor];
    if (!focus) return;
    const view = this.element;
    const [left, top] = [focus[0] * this.scale - view.clientWidth / 2, focus[1] * this.scale - view.clientHeight / 2];
    const near = Math.abs(left - view.scrollLeft) < view.clientWidth * 0.4 && Math.abs(top - view.scrollTop) < view.clientHeight * 0.4;
    if (!near) view.scrollTo(left, top);
  }

  /** Where the pointer is, in the figure's own pixels. */
  locate(event) {
    const { left, top } = this.sheet.getBoundingClientRect();
    return [(event.clientX - left) / this.scale, (event.clientY - top) / this.scale];
  }

  async download(format) {
    const { width, height } = this.figure.layout;
    const options = { format: format.toLowerCase(), width, height, scale: format === "PNG" ? 2 : 1 };
    const href = await this.Plotly.toImage(structuredClone(this.figure), options);
    el("a", { href, download: `${this.film.fileName}.${options.format}` }).click();
  }

  destroy() {
    this.resizes?.disconnect();
    this.Plotly.purge(this.plot);
  }
}
