// A failure's values: expected, actual, their difference, the input with the chosen element's window, the histogram.

const sameIndex = (a, b) => a.every((at, axis) => at === b[axis]);
const signed = (text, value) => (value > 0 ? `+${text}` : text);

function tensorDiffView(tensorDiff) {
  const [expected, actual, failing, allowed] = ["expected", "actual", "failing", "allowed"].map(
    (name) => tensorDiff[name] && new Crop(tensorDiff[name]),
  );
  const { layout, worst, input, histogram } = tensorDiff;
  if (!actual || String(actual.shape) === String(expected.shape)) {
    return [explorer({ tensors: { expected, actual }, failing, allowed, layout, worst, input, histogram })];
  }
  // Outputs of different shapes have no elements in common, so each is explored by itself.
  const alike = actual.shape.length === expected.shape.length;
  return [
    explorer({ tensors: { expected }, layout, worst, input }),
    explorer({ tensors: { actual }, layout: alike ? layout : "", worst: actual.start }),
  ];
}

function explorer({ tensors, failing, allowed, layout, worst, input, histogram }) {
  const shown = Object.entries(tensors).filter(([, crop]) => crop);
  const box = shown[0][1];
  const axes = arrange(box.shape, layout);
  const scale = valueScale(shown.flatMap(([, crop]) => crop.values));
  const layers = shown.map(([name, crop]) => valueLayer(name, crop, scale, failing));
  if (failing) layers.push(differenceLayer(tensors, failing, allowed));
  const source = input && inputView(input, axes, layout);
  const bars = histogram?.length > 0 && histogramView(histogram, box.isFloat);

  const choosers = element("div.choosers");
  const readout = element("p.readout", { "aria-live": "polite" });
  const figures = element("div.figures");
  let index = worst;
  let maps = [];

  const readingAt = (at) => `${axes.name(at)} ${layers.map((layer) => layer.read(at)).join(", ")}`;

  function choose(next) {
    index = next;
    for (const map of maps) map.mark((at) => sameIndex(at, index));
    source?.follow(index);
    readout.textContent = readingAt(index);
  }

  function draw(through) {
    maps = layers.map(({ name, characters, describe }) => {
      const titled = (at) => ({ ...describe(at), title: readingAt(at) });
      return heatmap({ name, crop: box, axes, through, characters, describe: titled, choose });
    });
    for (const map of maps) steerByKeys(map.node, box, axes, () => index, choose);
    const drawn = layers.map((layer, i) => figure(layer.name, layer.remark, maps[i].node, layer.legend));
    figures.replaceChildren(...[...drawn, source?.node, bars].filter(Boolean));
    for (const each of planes) each.update(through);
    choose(through);
  }

  const planes = axes.chosen
    .filter((axis) => box.shape[axis] > 1)
    .map((axis) => planeChooser(axes.names[axis], axis, box, failing, (at) => draw(moved(index, axis, at))));
  choosers.append(...planes.map((each) => each.node));
  draw(worst);
  const notes = [
    "Point at a cell, or use the arrow keys.",
    failing && "A marked corner is an element that fails.",
    !box.isWhole && cropNote(box, axes),
  ];
  const note = element("p.quiet.note", {}, notes.filter(Boolean).join(" "));
  return element("div.tensor-diff", {}, planes.length > 0 && choosers, readout, figures, note);
}

function cropNote(box, axes) {
  const cut = range(0, box.shape.length).filter((axis) => box.size[axis] < box.shape[axis]);
  const spans = cut.map((axis) => {
    const last = box.start[axis] + box.size[axis] - 1;
    return `${axes.names[axis]} ${box.start[axis]} to ${last} of ${number(box.shape[axis])}`;
  });
  return `Cropped to ${spans.join(", ")}.`;
}

function valueLayer(name, crop, scale, failing) {
  const spell = (value) => crop.abridge(value);
  return {
    name,
    remark: `[${crop.shape.join(", ")}]`,
    legend: legend(scale, spell),
    characters: longest(crop.values.map(spell)),
    read: (index) => `${name} ${crop.spell(crop.at(index))}`,
    describe: (index) => ({
      text: spell(crop.at(index)),
      color: scale.color(crop.at(index)),
      kind: name === "actual" && failing?.at(index) && "wrong",
    }),
  };
}

function differenceLayer({ expected, actual }, failing, allowed) {
  const subtract = (a, b) => (a === b || Object.is(a, b) ? 0 : a - b); // NaN matches NaN, and an infinity itself
  const errorAt = (index) => subtract(actual.at(index), expected.at(index));
  const errors = actual.values.map((value, i) => subtract(value, expected.values[i]));
  // Errors within the tolerance stay uncoloured, or float rounding would drown the fault.
  const scale = errorScale(errors.filter((_, i) => failing.values[i]));
  const spell = (error) => signed(actual.isFloat ? brief(error, 2) : String(error), error);
  return {
    name: "difference",
    remark: actual.isFloat ? "" : "in LSB",
    legend: legend(scale, spell),
    characters: longest(errors.map(spell)),
    read: (index) => {
      const room = allowed ? `, allowed ${brief(allowed.at(index))}` : "";
      return `difference ${spell(errorAt(index))}${room}: ${failing.at(index) ? "fails" : "passes"}`;
    },
    describe: (index) => ({
      text: errorAt(index) === 0 ? "·" : spell(errorAt(index)),
      color: failing.at(index) && scale.color(errorAt(index)),
      kind: failing.at(index) && "wrong",
    }),
  };
}

/** A list to choose a batch, channel or depth from, and a strip that shows at a glance which of them fail. */
function planeChooser(name, axis, box, failing, pick) {
  const positions = box.positions(axis);
  const wrong = new Map(positions.map((at) => [at, 0]));
  failing?.values.forEach((fails, flat) => {
    const at = failing.indexOf(flat)[axis];
    wrong.set(at, wrong.get(at) + fails);
  });
  const label = (at) => (wrong.get(at) ? `${at} (${number(wrong.get(at))} wrong)` : String(at));
  const select = element("select", { name }, positions.map((at) => element("option", { value: at }, label(at))));
  select.addEventListener("change", () => pick(Number(select.value)));
  const marks = positions.map((at) => element(wrong.get(at) ? "i.wrong" : "i", { title: `${name} ${label(at)}` }));
  marks.forEach((mark, i) => mark.addEventListener("click", () => pick(positions[i])));
  const strip = failing && positions.length <= 128 && element("div.strip", { "aria-hidden": "true" }, marks);
  return {
    node: element("div.choosers", {}, element("label", {}, name, select), strip),
    update(index) {
      select.value = index[axis];
      marks.forEach((mark, i) => mark.classList.toggle("chosen", positions[i] === index[axis]));
    },
  };
}

function histogramView(bars, isFloat) {
  const most = Math.max(...bars.map((bar) => bar.count));
  const part = (name, count) => {
    const node = element(name);
    node.style.width = `${(100 * count) / most}%`;
    return count > 0 && node;
  };
  const rows = bars.map(({ label, count, failing }) => [
    element("span.label", {}, label),
    element("span.bar", {}, part("i.wrong", failing), part("i", count - failing)),
    element("span", {}, number(count), failing > 0 && (failing < count ? `, ${number(failing)} fail` : " fail")),
  ]);
  return figure("errors", `${isFloat ? "by size" : "in LSB"}, whole output`, element("div.histogram", {}, rows));
}
