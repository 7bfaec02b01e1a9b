// Small helpers for building the page. Strings become text nodes, so users' text is never markup.

export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child != null && child !== false));
  return node;
}

const ICONS = {
  first: "M6 5v14M18 6l-8 6 8 6z",
  last: "M18 5v14M6 6l8 6-8 6z",
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
  play: "M8 5.5l11 6.5-11 6.5z",
  pause: "M7.5 6h2v12h-2zM14.5 6h2v12h-2z",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  close: "M7 7l10 10M17 7L7 17",
};

export function icon(name) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [make("svg"), make("path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export function iconButton(name, label, click) {
  return el("button", { type: "button", class: "fv-icon", title: label, "aria-label": label, click }, icon(name));
}

/** `options` are pairs of a value and its words. */
export function select(label, options, chosen, choose) {
  const menu = el("select", { "aria-label": label, title: label, change: () => choose(menu.value) });
  menu.append(...options.map(([value, words]) => el("option", { value }, words)));
  menu.value = chosen;
  return menu;
}

/** Scrolls `pane` alone, where scrollIntoView would move the whole page too. */
export function reveal(child, pane) {
  const [inner, outer] = [child.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (inner.top < outer.top + inner.height || inner.bottom > outer.bottom) {
    pane.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
}
