// What each heat map of a failure shows: its name, its legend, and the text and colour of each cell.

const signed = (text, value) => (value > 0 ? `+${text}` : text);

function valueLayer(name, crop, scale, { failing, remark = `[${crop.shape.join(", ")}]` } = {}) {
  const spell = (value) => crop.abridge(value);
  return {
    name,
    remark: `${crop.dtype} ${remark}`,
    legend: legend(scale, spell),
    characters: longest(Array.from(crop.stored, spell)),
    read: (index) => `${name} ${crop.spell(crop.exactlyAt(index))}`,
    describe: (index) => ({
      text: spell(crop.exactlyAt(index)),
      color: scale.color(crop.at(index)),
      kind: failing?.at(index) && "wrong",
    }),
  };
}

function operandLayer({ name, dtype, shape, values }) {
  const crop = new Crop(values, dtype);
  const broadcast = String(shape) === String(crop.shape) ? "" : ", broadcast";
  return valueLayer(name, crop, valueScale(crop.values), { remark: `[${shape.join(", ")}]${broadcast}` });
}

function differenceLayer(expected, actual, failing, allowed, [same, different] = ["passes", "fails"]) {
  // NaN matches NaN, and an infinity itself.
  const subtract = (a, b) => (a === b || Object.is(a, b) ? 0 : Number(a - b));
  const errorAt = (index) => subtract(actual.exactlyAt(index), expected.exactlyAt(index));
  const errors = Array.from(actual.stored, (value, i) => subtract(value, expected.stored[i]));
  // Errors within the tolerance stay uncoloured, or float rounding would drown the fault.
  const scale = errorScale(errors.filter((_, i) => failing.values[i]));
  const spell = (error) => signed(actual.isFloat ? brief(error, 2) : String(error), error);
  return {
    name: "difference",
    remark: actual.isFloat || actual.dtype === "bool" ? "" : "in LSB",
    legend: legend(scale, spell),
    characters: longest(errors.map(spell)),
    read: (index) => {
      const room = allowed ? `, allowed ${brief(allowed.at(index))}` : "";
      return `difference ${spell(errorAt(index))}${room}: ${failing.at(index) ? different : same}`;
    },
    describe: (index) => ({
      text: errorAt(index) === 0 ? "·" : spell(errorAt(index)),
      color: failing.at(index) && scale.color(errorAt(index)),
      kind: failing.at(index) && "wrong",
    }),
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
