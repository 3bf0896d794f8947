// A box cut from a tensor. Indices always count from the whole tensor's first element.

const ARRAYS = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  float32: Float32Array,
  float64: Float64Array,
};
const AXIS_NAMES = { N: "batch", C: "channel", D: "depth", H: "row", W: "column" };

const DIGITS = { float16: 5, bfloat16: 4 }; // that tell neighbours apart

class Crop {
  /** `type` is the tensor's own, where the crop holds it in a wider one. */
  constructor({ dtype, shape, start, size, data }, type = "") {
    Object.assign(this, { dtype: type || dtype, shape, start, size });
    this.stored = new ARRAYS[dtype](fromBase64(data).buffer);
    this.values = Array.from(this.stored, Number);
    this.isFloat = dtype.startsWith("float");
    this.isWhole = size.every((length, axis) => length >= shape[axis]);
  }

  positions(axis) {
    return range(this.start[axis], this.size[axis]);
  }

  holds(index) {
    return index.every((at, axis) => at >= this.start[axis] && at < this.start[axis] + this.size[axis]);
  }

  flatOf(index) {
    return index.reduce((flat, at, axis) => flat * this.size[axis] + at - this.start[axis], 0);
  }

  at(index) {
    return this.values[this.flatOf(index)];
  }

  /** An int64 stays a BigInt, as a number would lose its last digits. */
  exactlyAt(index) {
    return this.stored[this.flatOf(index)];
  }

  indexOf(flat) {
    const index = [];
    for (let axis = this.size.length - 1; axis >= 0; axis--) {
      index[axis] = this.start[axis] + (flat % this.size[axis]);
      flat = Math.floor(flat / this.size[axis]);
    }
    return index;
  }

  /** Short enough for a cell. */
  abridge(value) {
    if (this.dtype === "bool") return ["F", "T"][value] ?? String(value);
    return this.isFloat ? brief(value) : String(value);
  }

  /** The fewest digits that name the value. */
  spell(value) {
    if (this.dtype === "bool") return ["false", "true"][value] ?? String(value);
    if (!this.isFloat) return String(value);
    if (!Number.isFinite(value) || this.dtype !== "float32") return brief(value, DIGITS[this.dtype] ?? 17);
    const digits = range(1, 9).find((n) => Math.fround(value.toPrecision(n)) === value);
    return brief(value, digits);
  }
}

function brief(value, digits = 3) {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "NaN" : value > 0 ? "∞" : "-∞";
  const rounded = Number(value.toPrecision(digits));
  const extreme = rounded !== 0 && (Math.abs(rounded) < 1e-3 || Math.abs(rounded) >= 10 ** Math.max(digits, 5));
  return extreme ? rounded.toExponential().replace("e+", "e") : String(rounded);
}

/** Which axes are drawn as rows and columns (-1 for none), and which are chosen, in the order of reports. */
function arrange(shape, layout) {
  const axes = range(0, shape.length);
  const names = axes.map((axis) => (layout ? AXIS_NAMES[layout[axis]] : `axis ${axis}`));
  const long = axes.filter((axis) => shape[axis] > 1);
  const [rows, columns] = layout ? [layout.indexOf("H"), layout.indexOf("W")] : [-1, -1, ...long].slice(-2);
  const order = layout ? [..."NCDHW"].map((letter) => layout.indexOf(letter)).filter((axis) => axis >= 0) : axes;
  return {
    rows,
    columns,
    names,
    chosen: order.filter((axis) => axis !== rows && axis !== columns),
    /** The index that a message names: by the axes' names, or else in their own order. */
    parse(text) {
      const numbers = (text.match(/\[.*\]/)?.[0].match(/\d+/g) ?? []).map(Number);
      return /\[[a-z]/.test(text) ? axes.map((axis) => numbers[order.indexOf(axis)]) : numbers;
    },
    name: (index) => `[${order.map((axis) => (layout ? `${names[axis]} ` : "") + index[axis]).join(", ")}]`,
  };
}

/** The index with one coordinate replaced; the same index for axis -1. */
const moved = (index, axis, at) => index.map((old, i) => (i === axis ? at : old));
