// A failure's values: expected, actual, their difference, the inputs of the chosen element, and the histogram.

const sameIndex = (a, b) => a.every((at, axis) => at === b[axis]);
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

function explorersOf(diff, withName) {
  const [failing, allowed, wrongInPlanes] = [diff.failing, diff.allowed, diff.wrong_in_planes].map(
    (each) => each && new Crop(each),
  );
  const expected = new Crop(diff.expected, diff.dtype);
  const actual = diff.actual && new Crop(diff.actual, failing ? diff.dtype : "");
  const scale = valueScale([...expected.values, ...(actual?.values ?? [])]);
  const right = valueLayer("expected", expected, scale);
  const wrong = actual && valueLayer("actual", actual, scale, { failing });
  const common = { ...diff, box: expected, title: withName && diff.name, inputs: diff.operands.map(operandLayer) };
  if (!actual || String(actual.shape) === String(expected.shape)) {
    const layers = [right, wrong, failing && differenceLayer(expected, actual, failing, allowed)].filter(Boolean);
    return [explorer({ ...common, layers, failing, wrongInPlanes })];
  }
  // Outputs of different shapes have no elements in common, so each is explored by itself.
  const layout = actual.shape.length === expected.shape.length ? diff.layout : "";
  return [
    explorer({ ...common, layers: [right] }),
    explorer({ box: actual, layers: [wrong], layout, worst: actual.start }),
  ];
}

/** Maps of one box, with one chosen element. `chooserOf(name)` gives a function that chooses a named one, if it is kept. */
function explorer({ box, title, layers, inputs = [], failing, wrongInPlanes, layout, worst, input, histogram = [] }) {
  const axes = arrange(box.shape, layout);
  const source = input && inputView(input, axes, layout, box);
  const bars = histogram.length > 0 && histogramView(histogram, box.isFloat);
  const counter = planeCounter(failing, wrongInPlanes, axes);
  const readout = element("p.readout", { "aria-live": "polite" });
  const [figures, cropped] = [element("div.figures"), element("p.note")];
  const numbers = element("input", { type: "checkbox" });
  const numbersLabel = element("label", {}, numbers, "numbers in all cells");
  let index = worst;
  let maps = [];

  const read = (each, at) => each.map((layer) => layer.read(at)).join(", ");
  const readingAt = (at) => `${axes.name(at)} ${read(layers, at)}${inputs.length ? `; from ${read(inputs, at)}` : ""}`;

  function choose(next) {
    index = next;
    for (const map of maps) map.mark((at) => sameIndex(at, index));
    source?.follow(index, numbers.checked);
    readout.textContent = readingAt(index);
  }

  function draw(through) {
    const drawn = [...layers, ...inputs];
    maps = drawn.map(({ name, characters, describe }) => {
      const titled = (at) => ({ ...describe(at), title: readingAt(at) });
      return heatmap({
        name,
        crop: box,
        axes,
        through,
        characters,
        describe: titled,
        choose,
        withNumbers: numbers.checked,
      });
    });
    for (const map of maps) steerByKeys(map.node, box, axes, () => index, choose);
    const own = drawn.map((layer, i) => figure(layer.name, layer.remark, maps[i].node, layer.legend));
    figures.replaceChildren(...[...own, source?.node, bars].filter(Boolean));
    for (const each of planes) each.update(through);
    const inPlane = counter.inAll(through) - counter.inCrop(through);
    const elsewhere = wrongInPlanes && sum(histogram.map((bar) => bar.failing)) - sum(wrongInPlanes.values);
    cropped.textContent = box.isWhole ? "" : cropNote(box, axes, { inPlane, elsewhere });
    choose(through);
  }

  function chooserOf(name) {
    const at = axes.parse(name);
    if (at.length !== worst.length || !box.holds(at)) return null;
    return () => {
      draw(at);
      readout.scrollIntoView({ block: "nearest" });
    };
  }

  const pick = (axis) => (at) => draw(moved(index, axis, at));
  const planes = axes.chosen
    .filter((axis) => box.shape[axis] > 1)
    .map((axis) => planeChooser(axes.names[axis], axis, box.positions(axis), failing && counter.inAll, pick(axis)));
  numbers.addEventListener("change", () => draw(index));
  draw(worst);
  const needsNumbers =
    !maps.every((map) => map.numbered) || figures.querySelector(".windowed .cell:empty:not(.padding, .beyond)");
  const controls = [
    planes.map(({ node }) => node),
    failing && button("Worst element", () => draw(worst)),
    needsNumbers && numbersLabel,
  ];
  const help = `Click a cell, or use the arrow keys.${failing ? " A marked corner is an element that fails." : ""}`;
  const parts = [element("div.choosers", {}, controls), readout, figures, cropped, element("p.quiet.note", {}, help)];
  return { node: element("div.tensor-diff", {}, title && element("h4", {}, title), parts), chooserOf };
}
