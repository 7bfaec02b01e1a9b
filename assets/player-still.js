// The player with no frames: one picture that is redrawn in place, and reports clicks and boxes.
// See `still` in fimviz/ui/player.py for the other half.

import { reactWithDots } from "./player-dots.js";
import { loadOnce } from "./player-streamlit.js";

const mounts = new WeakMap();

function listen(Plotly, host, mount) {
  host.on("plotly_click", ({ points: [{ x, y, customdata }] }) => mount.report({ x, y, customdata }));
  host.on("plotly_selected", (event) => {
    if (!event?.range) return;
    mount.report({ box: [event.range.x, event.range.y] });
    Plotly.relayout(host, { selections: [] });
  });
  mount.sizing = new ResizeObserver(() => {
    if (host.clientWidth && host.clientWidth !== host.layout.width) Plotly.relayout(host, { width: host.clientWidth });
  });
  mount.sizing.observe(host);
}

async function draw(host, mount, { figure, config, plotlyUrl }) {
  const Plotly = await loadOnce(plotlyUrl);
  if (!host.isConnected) return;
  const { data, layout } = JSON.parse(figure);
  await reactWithDots(Plotly, host, data, { ...layout, width: host.clientWidth }, config);
  if (!mount.sizing) listen(Plotly, host, mount);
  host.dataset.ready = "";
}

export function render({ parentElement, data, setTriggerValue }) {
  const host = parentElement.querySelector(".fv-still");
  if (!mounts.has(host)) mounts.set(host, { work: Promise.resolve() });
  const mount = mounts.get(host);
  mount.report = (pick) => setTriggerValue("pick", pick);
  host.ariaLabel = data.alt;
  mount.work = mount.work.then(() => draw(host, mount, data)).catch(reportError);
  return () => {
    mounts.delete(host);
    mount.work.then(() => {
      mount.sizing?.disconnect();
      window.Plotly?.purge(host);
    });
  };
}
