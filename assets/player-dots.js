// Plotly styles every marker twice and parses its colours each time, which for a cloud of dots takes longer than all the
// rest of a chart. So it draws the cloud's first dot, and the others are copies. They stand where its own would, so it
// takes them over at the next zoom, and a download is drawn whole.

/** `Plotly.react`, quicker for traces whose `meta` is "dots": markers that differ only in place and colour. */
export async function reactWithDots(Plotly, plot, data, layout, config) {
  const clouds = data.filter(({ meta }) => meta === "dots");
  for (const { marker } of clouds) marker.maxdisplayed = 1;
  await Plotly.react(plot, data, layout, config);
  for (const cloud of clouds) {
    delete cloud.marker.maxdisplayed;
    copyFirstDot(plot.calcdata[data.indexOf(cloud)], plot._fullLayout);
  }
}

function copyFirstDot([first, ...others], { xaxis, yaxis }) {
  const drawn = first.node3.node().querySelector(".point");
  if (!drawn) return;
  // Inheriting one style is quicker than each dot having its own.
  const model = drawn.cloneNode();
  model.removeAttribute("style");
  drawn.parentNode.style.cssText = drawn.style.cssText;
  const copy = (point) => {
    const dot = Object.assign(model.cloneNode(), { __data__: Object.assign(point, { mrc: first.mrc }) });
    dot.setAttribute("transform", `translate(${xaxis.c2p(point.x)},${yaxis.c2p(point.y)})`);
    dot.setAttribute("fill", onScale(point.mc, first.trace.marker));
    return dot;
  };
  drawn.parentNode.replaceChildren(drawn, ...others.map(copy));
}

function onScale(value, { cmin, cmax, colorscale, reversescale }) {
  const share = (reversescale ? cmax - value : value - cmin) / (cmax - cmin);
  const upper = Math.max(1, colorscale.findIndex(([stop]) => stop >= share));
  const [[from, low], [to, high]] = colorscale.slice(upper - 1);
  return `color-mix(in srgb, ${low}, ${high} ${Math.round((100 * (share - from)) / (to - from))}%)`;
}
