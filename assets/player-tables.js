// The working tables. A row's channel is ["row", table, rank], and its value is [status, cells].

import { el, reveal } from "./player-dom.js";

// How many characters a table's rows may have, to stand in half of the panel's width or in a third.
const HALF = 19;
const THIRD = 13;

/** Makes an element look like the nodes of a status. */
export function dress(node, look) {
  node.dataset.shape = look.shape;
  node.classList.toggle("fv-dashed", look.dashed);
  node.classList.toggle("fv-struck", look.struck);
  for (const [name, colour] of Object.entries(look.color)) node.style.setProperty(`--${name}`, colour);
  return node;
}

/** The most characters that a row or a heading of each table ever has. */
function tableWidths({ frames, channels, values }) {
  const widths = [];
  const length = (cells) => cells.reduce((sum, cell) => sum + (Array.isArray(cell) ? cell[0] : cell).length + 2, 0);
  for (const { changes } of frames) {
    for (let at = 0; at < changes.length; at += 2) {
      const [[kind, table], value] = [channels[changes[at]], values[changes[at + 1]]];
      if (kind === "table") widths[table] = Math.max(widths[table] ?? 0, value[0].length - 4);
      if ((kind === "row" || kind === "table") && value) widths[table] = Math.max(widths[table] ?? 0, length(value[1]));
    }
  }
  return widths;
}

export class Tables {
  constructor(film, looks) {
    this.looks = looks;
    this.rows = new Map();
    this.fresh = [];
    this.lit = [];
    const widths = tableWidths(film);
    const narrow = widths.filter((width) => width <= HALF);
    const columns = Math.min(narrow.length || 1, Math.max(...narrow) <= THIRD ? 3 : 2);
    this.tables = widths.map((width) => newTable(width > HALF));
    this.element = el("div", { class: "fv-tables", style: `--columns:${columns}` }, ...this.tables.map(({ section }) => section));
    if (film.key.length) this.element.append(keyTable(film.key).section);
  }

  paint(changes, frame) {
    for (const { id, kind, address, value } of changes) {
      if (kind === "table") head(this.tables[address[0]], ...(value ?? ["", []]));
      if (kind === "row") this.put(id, this.tables[address[0]], address[1], value);
    }
    for (const { section, body } of this.tables) section.hidden = !body.childElementCount;
    // Pointing out the rows that this frame wrote helps only while they are few.
    const written = frame.changes.filter((id, at) => at % 2 === 0 && this.rows.has(id));
    this.fresh = this.emphasise(this.fresh, frame.value === null && written.length <= 3 ? written : [], "fv-fresh");
  }

  light(ids) {
    this.lit = this.emphasise(this.lit, ids, "fv-lit");
  }

  emphasise(before, ids, className) {
    for (const row of before) row.classList.remove(className);
    const rows = ids.map((id) => this.rows.get(id)).filter(Boolean);
    for (const row of rows) row.classList.add(className);
    for (const row of rows.slice(0, 3).reverse()) reveal(row, row.closest(".fv-scroll"));
    return rows;
  }

  put(id, { body }, rank, value) {
    this.rows.get(id)?.remove();
    this.rows.delete(id);
    if (!value) return;
    const [status, cells] = value;
    // A row's status shows on its first cell, unless cells bring their own.
    const styled = cells.map((cell, at) => (Array.isArray(cell) ? cell : [cell, at ? "plain" : status]));
    const row = el("tr", { "data-rank": rank, "data-status": status }, ...styled.map((cell) => this.cell(...cell)));
    let previous = body.lastElementChild;
    while (previous && previous.dataset.rank > rank) previous = previous.previousElementSibling;
    body.insertBefore(row, previous ? previous.nextSibling : body.firstChild);
    this.rows.set(id, row);
  }

  cell(text, status) {
    if (status === "plain" || !text) return el("td", {}, text);
    return el("td", {}, dress(el("span", { class: "fv-chip" }, text), this.looks[status]));
  }
}

function newTable(wide) {
  const [title, columns, body] = [el("div", { class: "fv-title" }), el("tr"), el("tbody")];
  const scroll = el("div", { class: "fv-scroll" }, el("table", {}, el("thead", {}, columns), body));
  return { title, columns, body, section: el("section", { class: wide ? "fv-wide" : null }, title, scroll) };
}

function head({ title, columns, section }, words, names) {
  title.textContent = section.ariaLabel = words;
  columns.replaceChildren(...names.map((name) => el("th", { scope: "col" }, name)));
}

function keyTable(key) {
  const table = newTable(true);
  head(table, "Key", []);
  table.body.append(...key.map(([short, full]) => el("tr", {}, el("td", {}, el("strong", {}, short)), el("td", {}, full))));
  return table;
}
