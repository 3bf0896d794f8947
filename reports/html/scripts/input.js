// The input of pad or of an operator with windows.

/** The padded input. `follow(index)` shows the plane that an output reads, with its window outlined. */
function inputView({ values, axes: reaches, pad_mode: mode }, axes, layout) {
  const crop = new Crop(values);
  const inside = (index) => index.every((at, axis) => at >= 0 && at < crop.shape[axis]);
  const beyond = (index) => index.some((at, axis) => at >= crop.shape[axis] + reaches[axis].after);
  const real = crop.values.filter((_, flat) => inside(crop.indexOf(flat)));
  const scale = valueScale(real); // a fill of max_negative would flatten all else
  const spell = (value) => crop.abridge(value);
  const characters = longest(crop.values.map(spell));

  function describe(index) {
    const [name, value] = [`input${axes.name(index)}`, crop.at(index)];
    if (beyond(index)) return { title: `${name} is added by ceil, and takes no part`, kind: "beyond" };
    if (!inside(index) && mode === "clipped") return { title: `${name} is padding, and takes no part`, kind: "padding" };
    const cell = { text: spell(value), title: `${name} ${crop.spell(value)}` };
    if (inside(index)) return { ...cell, color: scale.color(value) };
    return { ...cell, title: `${cell.title}, padding`, kind: "padding" };
  }

  const holder = element("div.windowed");
  const choosers = element("div.choosers.note");
  const padded = reaches.some((reach) => reach.before || reach.after);
  const remark = padded ? `hatched: padding (${mode})` : `[${crop.shape.join(", ")}]`;
  const tap = reaches.map(() => 0); // which of a window's depths or input channels is drawn
  let drawn, map;

  function follow(output) {
    const taps = reaches.map(({ kernel, stride, dilation, before, share }, axis) =>
      range(0, kernel).map((i) => Math.floor(output[axis] / share) * stride - before + i * dilation),
    );
    const through = taps.map((positions, axis) => (axes.chosen.includes(axis) ? positions[tap[axis]] : crop.start[axis]));
    if (drawn !== String(through)) {
      drawn = String(through);
      map = crop.holds(through) && heatmap({ name: "input", crop, axes, through, characters, describe });
      holder.replaceChildren(map ? map.node : element("p.quiet", {}, "This plane was cropped away."));
      for (const { axis, select } of selects) {
        taps[axis].forEach((at, i) => (select.options[i].textContent = at));
      }
    }
    for (const { axis, select } of selects) {
      select.onchange = () => {
        tap[axis] = select.selectedIndex;
        follow(output);
      };
    }
    if (map) map.mark((index) => index.every((at, axis) => taps[axis].includes(at)));
  }

  const selects = axes.chosen
    .filter((axis) => reaches[axis].kernel > 1)
    .map((axis) => {
      const name = `input ${axes.names[axis]}`;
      const select = element("select", { name }, range(0, reaches[axis].kernel).map(() => element("option")));
      choosers.append(element("label", {}, name, select));
      return { axis, select };
    });
  const title = layout ? "input and window" : "input";
  return { node: figure(title, remark, holder, legend(scale, spell), selects.length > 0 && choosers), follow };
}
