// One plane of a tensor as a grid of coloured cells.

const WIDEST_WITH_NUMBERS = 560; // pixels
const MARGIN = 28; // beside the chosen cells, once a map has scrolled to them
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

const longest = (texts) => Math.max(...texts.map((text) => text.length));

/**
 * The plane of `crop` through the index `through`. `describe(index)` gives a cell's {text, title, color, kind}.
 * A long row goes on in bands below. `mark(test)` outlines the cells whose index passes the test, and scrolls to them.
 */
function heatmap({ name, crop, axes, through, characters, describe, choose, withNumbers }) {
  const along = (axis) => (axis < 0 ? [null] : crop.positions(axis));
  const [rows, columns] = [along(axes.rows), along(axes.columns)];
  const usual = rows.length === 1 && columns.length <= 256 ? 16 : 32;
  const perBand = columns.length <= usual * 1.25 ? columns.length : usual; // no second band for a short tail
  const roomy = Math.max(characters * 6.7 + 5, 26);
  const numbered = withNumbers || (perBand * roomy <= WIDEST_WITH_NUMBERS && rows.length * columns.length <= 400);
  const width = Math.round(numbered ? roomy : Math.min(Math.max(280 / perBand, 8), 26));
  const tickEvery = width >= 20 ? 1 : 4;
  const tick = (kind, at) => element(kind, {}, at !== null && at % tickEvery === 0 && String(at));

  const cells = new Map();
  const cell = (row, column) => {
    const index = moved(moved(through, axes.rows, row), axes.columns, column);
    const { text, title, color, kind } = describe(index);
    const node = element(kind ? `div.cell.${kind}` : "div.cell", { title }, numbered && text);
    if (color) Object.assign(node.style, { backgroundColor: css(color), color: inkOn(color) });
    cells.set(node, index);
    return node;
  };
  const bands = range(0, Math.ceil(columns.length / perBand)).map((band) => {
    const part = columns.slice(band * perBand, (band + 1) * perBand);
    const body = rows.map((row) => [tick("div.tick.row", row), part.map((column) => cell(row, column))]);
    const grid = element("div.band", {}, element("div"), part.map((column) => tick("div.tick", column)), body);
    grid.style.setProperty("--columns", part.length);
    return grid;
  });

  const node = element("div.map.scroll", { role: "img", "aria-label": name, "data-map": name }, bands);
  node.style.setProperty("--width", `${width}px`);
  node.style.setProperty("--height", `${Math.min(width, 26)}px`);
  node.addEventListener("click", ({ target }) => cells.has(target) && choose(cells.get(target)));

  /** Only sideways: the page must stay where it is. */
  function scrollToChosen() {
    const edges = [...node.querySelectorAll(".chosen")].map((each) => each.getBoundingClientRect());
    const view = node.getBoundingClientRect();
    if (!edges.length) return;
    const beyond = Math.max(...edges.map(({ right }) => right)) + MARGIN - view.right;
    const before = Math.min(...edges.map(({ left }) => left)) - MARGIN - view.left;
    node.scrollLeft += before < 0 ? before : Math.min(Math.max(beyond, 0), before);
  }
  new ResizeObserver(scrollToChosen).observe(node); // it has no size until it is on the page

  function mark(test) {
    cells.forEach((index, each) => each.classList.toggle("chosen", test(index)));
    scrollToChosen();
  }
  return { node, mark, numbered };
}

/** Let the arrow keys move the chosen element within the plane. */
function steerByKeys(node, crop, axes, current, choose) {
  node.tabIndex = 0;
  node.setAttribute("role", "application");
  node.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [down, right] = ARROWS[event.key];
    const next = current().map((at, axis) => at + (axis === axes.rows ? down : axis === axes.columns ? right : 0));
    if (crop.holds(next)) choose(next);
  });
}
