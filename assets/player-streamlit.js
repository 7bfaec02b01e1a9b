// The player as a Streamlit component: see fimviz/ui/player.py for the other half.

import { el } from "./player-dom.js";
import { Player } from "./player.js";

const KEPT_FILMS = 8;
const LEAST_HEIGHT = 440;
// The controls and the sentence. Below them, a picture needs no more height than its width allows.
const TOP_ROWS = 130;

const films = new Map();
const mounts = new WeakMap();
let loading;

export function loadOnce(plotlyUrl) {
  const load = (tag, attributes) =>
    new Promise((loaded, error) => document.head.append(el(tag, { ...attributes, load: loaded, error })));
  const style = new URL("player.css", import.meta.url);
  loading ??= Promise.all([load("script", { src: plotlyUrl }), load("link", { rel: "stylesheet", href: style })]).then(
    () => window.Plotly,
  );
  return loading;
}

/** Python stops sending a film once the player has reported from it. */
function filmOf({ fingerprint, film }) {
  const known = films.get(fingerprint) ?? (film && JSON.parse(film));
  films.delete(fingerprint);
  if (known) films.set(fingerprint, known);
  if (films.size > KEPT_FILMS) films.delete(films.keys().next().value);
  return known;
}

function isDark(host) {
  const [red, green, blue] = getComputedStyle(host).color.match(/[\d.]+/g).map(Number);
  return red + green + blue > 384;
}

/** Near the top of the page the player takes the rest of the window; further down, most of a window. */
function fillWindow(host) {
  const scrolled = host.closest('[data-testid="stMain"]')?.scrollTop ?? 0;
  const rest = window.innerHeight - host.getBoundingClientRect().top - scrolled - 12;
  const height = rest >= LEAST_HEIGHT ? rest : Math.max(LEAST_HEIGHT, window.innerHeight * 0.76);
  host.style.setProperty("--fv-height", `${Math.round(Math.min(height, TOP_ROWS + host.clientWidth * 0.55))}px`);
}

async function update(mount, host, { data, setStateValue }) {
  const film = filmOf(data);
  if (!film) return setStateValue("playback", null);
  const Plotly = await loadOnce(data.plotlyUrl);
  if (!host.isConnected) return;
  const dark = isDark(host);
  const { player, fingerprint, order } = mount;
  const [cursor, selected] =
    player && fingerprint === data.fingerprint && order === data.order
      ? [player.timeline.cursor, player.selectedName]
      : [data.cursor, data.selected];
  const reusable = player && fingerprint === data.fingerprint && mount.dark === dark;
  Object.assign(mount, { fingerprint: data.fingerprint, order: data.order, dark });
  host.classList.toggle("fv-presenting", data.presenting);
  fillWindow(host);
  if (reusable) return order === data.order ? undefined : player.place(cursor, selected);
  const report = (cursor, selected) => setStateValue("playback", { fingerprint: data.fingerprint, cursor, selected, at: Date.now() });
  mount.player = new Player(Plotly, film, { dark, report });
  player?.destroy();
  host.append(mount.player.element);
  await mount.player.start(cursor, selected);
}

export function render(component) {
  const host = component.parentElement.querySelector(".fv-host");
  if (!mounts.has(host)) mounts.set(host, { work: Promise.resolve(), refit: () => fillWindow(host) });
  const mount = mounts.get(host);
  window.addEventListener("resize", mount.refit);
  mount.work = mount.work.then(() => update(mount, host, component)).catch(reportError);
  return () => {
    window.removeEventListener("resize", mount.refit);
    mount.work.then(() => mount.player?.destroy());
    mounts.delete(host);
  };
}
