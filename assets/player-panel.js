// What stands beside the picture: counters, pseudocode, a small chart, working tables and the key.

import { el, reveal } from "./player-dom.js";
import { Tables, dress } from "./player-tables.js";

export class Panel {
  constructor(Plotly, film, colour) {
    Object.assign(this, { Plotly, film, colour, looks: colour(film.looks) });
    this.counters = el("dl", { class: "fv-counters" });
    this.tiles = new Map();
    film.channels.forEach(([kind], id) => kind === "counter" && this.tiles.set(id, el("div", { hidden: "" })));
    this.counters.append(...this.tiles.values());
    this.lines = film.code.map(([, indent, text]) => el("li", { style: `--indent:${indent}` }, text));
    this.code = el("ol", { class: "fv-code", "aria-label": "Pseudocode", tabindex: 0 }, ...this.lines);
    this.plot = el("div");
    this.marker = el("div", { class: "fv-marker" });
    this.chart = el("div", { class: "fv-chart", role: "img", "aria-label": film.chart?.layout.meta }, this.plot, this.marker);
    this.tables = new Tables(film, this.looks);
    const parts = [
      this.tiles.size > 0 && this.counters,
      this.lines.length > 0 && this.code,
      film.chart && this.chart,
      this.tables.element.childElementCount > 0 && this.tables.element,
    ].filter(Boolean);
    this.element = parts.length ? el("div", { class: "fv-panel" }, ...parts) : null;
  }

  draw() {
    if (!this.film.chart) return;
    const { data, layout } = this.colour(this.film.chart);
    this.resizes = new ResizeObserver(async () => {
      const size = { width: this.chart.clientWidth, height: this.chart.clientHeight };
      if (!size.width) return;
      await this.Plotly.react(this.plot, data, { ...layout, ...size }, { staticPlot: true });
      this.mark();
    });
    this.resizes.observe(this.chart);
  }

  paint(changes, frame) {
    this.frame = frame;
    for (const { id, kind, address, value } of changes) if (kind === "counter") this.count(id, address[0], value);
    this.lines.forEach((line, at) => (line.ariaCurrent = this.film.code[at][0] === frame.line ? "step" : null));
    this.mark();
    this.tables.paint(changes, frame);
    const lit = this.lines.find((line) => line.ariaCurrent);
    if (lit) reveal(lit, this.code);
  }

  count(id, name, value) {
    const tile = this.tiles.get(id);
    tile.hidden = !value;
    if (!value) return;
    const [number, status] = value;
    const swatch = status && dress(el("span", { class: "fv-swatch" }), this.looks[status]);
    tile.replaceChildren(el("dt", {}, swatch, name), el("dd", {}, number));
  }

  mark() {
    const { xaxis, yaxis } = this.plot._fullLayout ?? {};
    if (!xaxis || this.frame?.value == null) return;
    const left = xaxis._offset + xaxis.d2p(this.frame.value);
    this.marker.style.cssText = `transform:translate(${left}px,${yaxis._offset}px);height:${yaxis._length}px`;
  }

  destroy() {
    this.resizes?.disconnect();
    this.Plotly.purge(this.plot);
  }
}
