// Films come in the light colours, with a table of their dark twins.

function swapped(value, twins, isColour) {
  if (Array.isArray(value)) return value.map((inner) => swapped(inner, twins, isColour));
  if (value && typeof value === "object") {
    const swap = ([key, inner]) => [key, swapped(inner, twins, isColour || key.includes("color"))];
    return Object.fromEntries(Object.entries(value).map(swap));
  }
  return isColour && Object.hasOwn(twins, value) ? twins[value] : value;
}

/** Gives a copy of any part of a film in the theme's colours. `isColour` says that all of the value is colours. */
export function colouring(film, dark) {
  const twins = dark ? film.dark : {};
  return (value, isColour = false) => swapped(value, twins, isColour);
}

export function applyPalette(root, palette, dark) {
  for (const [name, colour] of Object.entries(palette)) root.style.setProperty(`--fv-${name}`, colour);
  root.style.colorScheme = dark ? "dark" : "light";
}
