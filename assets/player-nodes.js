// Pointing at the nodes of a scene: the tooltip, the click, and the lighting of a selected node's kin.

import { el } from "./player-dom.js";

export class Nodes {
  constructor(picture, choose) {
    this.picture = picture;
    this.scene = picture.scene;
    this.edgesAt = [0, 1].map((end) => Map.groupBy(this.scene.edges, (edge) => edge[end]));
    this.tip = el("div", { class: "fv-tip", hidden: "" });
    picture.sheet.addEventListener("pointermove", (event) => this.hover(event));
    picture.sheet.addEventListener("pointerleave", () => (this.tip.hidden = true));
    picture.sheet.addEventListener("click", (event) => choose(this.under(event)));
  }

  under(event) {
    const [x, y] = this.picture.locate(event);
    const hits = ({ box: [middle, centre, width, height] }) =>
      Math.abs(x - middle) <= width / 2 + 4 && Math.abs(y - centre) <= height / 2 + 4;
    const at = this.scene.targets.findIndex(hits);
    return at >= 0 && this.isShown(at) ? at : null;
  }

  isShown(at) {
    return this.scene.targets[at].outlines.some((outline) => this.picture.painter?.layerOf.get(outline) != null);
  }

  hover(event) {
    const target = this.scene.targets[this.under(event)];
    this.picture.sheet.style.cursor = target && (this.scene.selectable || target.decided !== null) ? "pointer" : "";
    this.tip.hidden = !target;
    if (!target) return;
    this.tip.replaceChildren(el("strong", {}, target.name), target.hover);
    const frame = this.tip.offsetParent.getBoundingClientRect();
    this.tip.style.left = `${Math.min(event.clientX - frame.left + 14, frame.width - this.tip.offsetWidth)}px`;
    this.tip.style.top = `${Math.min(event.clientY - frame.top + 18, frame.height - this.tip.offsetHeight)}px`;
  }

  /** Dims everything but this node and all that its edges reach. */
  light(at) {
    const { selection, targets, width, legendTop } = this.scene;
    const paint = (name, parts) => this.picture.painter.paintShape(selection[name], parts.join(""));
    if (at === null || !this.isShown(at)) return Object.keys(selection).forEach((name) => paint(name, []));
    const rings = (nodes) => nodes.map((node) => targets[node].ring);
    const [above, below] = [this.reach(at, 1, 0), this.reach(at, 0, 1)];
    paint("veil", [`M0,0L${width},0L${width},${legendTop}L0,${legendTop}Z`, ...rings([at, ...above.nodes, ...below.nodes])]);
    paint("above", above.paths);
    paint("below", below.paths);
    paint("chosen", rings([at]));
  }

  /** An edge is [upper node, lower node, channel of its path]; `from` and `to` say which way to follow it. */
  reach(start, from, to) {
    const nodes = new Set([start]);
    const paths = [];
    for (const node of nodes) {
      for (const edge of this.edgesAt[from].get(node) ?? []) {
        if (!this.isShown(edge[to])) continue;
        nodes.add(edge[to]);
        paths.push(this.picture.film.channels[edge[2]][1]);
      }
    }
    return { nodes: [...nodes].slice(1), paths };
  }
}
