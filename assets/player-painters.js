// Two ways to bring a Plotly figure up to date. Both keep `figure` true, so it can be downloaded at any frame.

const NO_PATH = "M0,0";

/**
 * Plotly draws a scene once. Its coordinates are pixels, so a frame only has to rewrite the outline of a few
 * shapes and the colour of a few texts, where asking Plotly to redraw would take many times longer.
 */
export class ScenePainter {
  constructor(plot, figure, colour) {
    this.figure = figure;
    this.colour = colour;
    this.shapes = [];
    for (const path of plot.querySelectorAll(".shapelayer path[data-index]")) this.shapes[path.dataset.index] = path;
    this.layers = figure.layout.shapes.map(({ path }) => new Map([[-1, path]]));
    this.layerOf = new Map();
    this.words = figure.data[0].text;
    figure.data[0].text = this.words.map(() => "");
    const trace = this.words.length ? plot.querySelector(".scatterlayer .trace") : null;
    trace?.classList.add("fv-labels");
    this.texts = [...(trace?.querySelectorAll(".textpoint text") ?? [])];
    for (const text of this.texts) Object.assign(text.style, { display: "none", fillOpacity: 1 });
  }

  paint(changes) {
    const stale = new Set();
    for (const { id, kind, address, value } of changes) {
      if (kind === "text") this.paintText(address[0], value);
      if (kind !== "path") continue;
      this.layers[this.layerOf.get(id)]?.delete(id);
      this.layers[value]?.set(id, address[0]);
      stale.add(this.layerOf.get(id)).add(value);
      this.layerOf.set(id, value);
    }
    for (const layer of stale) if (layer != null) this.paintShape(layer, [...this.layers[layer].values()].join(""));
  }

  paintShape(layer, path) {
    const shape = this.figure.layout.shapes[layer];
    if (shape.path !== (path || NO_PATH)) this.shapes[layer].setAttribute("d", (shape.path = path || NO_PATH));
  }

  /** Returns whether any text is that small. */
  hideTextBelow(size) {
    const sizes = this.figure.data[0].textfont.size;
    return this.texts.map((text, at) => text.parentNode.classList.toggle("fv-tiny", sizes[at] < size)).includes(true);
  }

  paintText(at, ink) {
    const trace = this.figure.data[0];
    trace.text[at] = ink ? this.words[at] : "";
    this.texts[at].style.display = ink ? "" : "none";
    if (ink) this.texts[at].style.fill = trace.textfont.color[at] = this.colour(ink, true);
  }
}

/** Any other figure: set the attributes that changed, and let Plotly redraw. */
export class FigurePainter {
  constructor(redraw, figure, colour) {
    this.redraw = redraw;
    this.figure = figure;
    this.colour = colour;
    this.originals = new Map();
  }

  paint(changes) {
    const edits = changes.filter(({ kind }) => kind === "plot");
    for (const { id, address, value } of edits) {
      const keys = address[0].split(".");
      const name = keys.pop();
      const owner = keys.reduce((part, key) => (part[key] ??= {}), this.figure);
      if (!this.originals.has(id)) this.originals.set(id, owner[name]);
      owner[name] = value === null ? this.originals.get(id) : this.colour(value, address[0].includes("color"));
    }
    if (edits.length) this.redraw();
  }
}
