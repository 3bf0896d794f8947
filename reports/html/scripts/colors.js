// Colour scales. Values run from dark to light, and errors are blue or orange, so both hold for colour-blind readers.

const VALUES = [[28, 42, 84], [52, 96, 136], [88, 150, 156], [172, 200, 160], [250, 243, 200]];
const TOO_LOW = [[125, 185, 240], [20, 85, 185]];
const TOO_HIGH = [[253, 184, 99], [190, 70, 0]];
const NOT_FINITE = [150, 40, 150];

function blend(stops, share) {
  const place = Math.min(Math.max(share, 0), 1) * (stops.length - 1);
  const below = Math.min(Math.floor(place), stops.length - 2);
  return stops[below].map((part, i) => Math.round(part + (stops[below + 1][i] - part) * (place - below)));
}

const css = (color) => `rgb(${color.join(" ")})`;
const inkOn = ([red, green, blue]) => (0.299 * red + 0.587 * green + 0.114 * blue > 135 ? "#000" : "#fff");

function valueScale(values) {
  const finite = values.filter(Number.isFinite);
  const [low, high] = finite.length ? [Math.min(...finite), Math.max(...finite)] : [0, 0];
  const color = (value) =>
    Number.isFinite(value) ? blend(VALUES, high > low ? (value - low) / (high - low) : 0.5) : NOT_FINITE;
  return { low, high, stops: VALUES, color };
}

/** No error has no colour, and the least error already has a strong one: 1 LSB shows beside 100. */
function errorScale(errors) {
  const high = Math.max(0, ...errors.filter(Number.isFinite).map(Math.abs));
  const color = (error) => {
    if (!Number.isFinite(error)) return NOT_FINITE;
    return error ? blend(error < 0 ? TOO_LOW : TOO_HIGH, Math.abs(error) / high) : null;
  };
  return { low: -high, high, stops: [...TOO_LOW.toReversed(), ...TOO_HIGH], color };
}

function legend({ low, high, stops }, spell) {
  const bar = element("i");
  bar.style.background = `linear-gradient(to right, ${stops.map(css).join(", ")})`;
  return element("div.legend", { "aria-hidden": "true" }, spell(low), bar, spell(high));
}
