// The input of pad, of a resize or of an operator with windows.

/** The padded input. `follow(index)` shows the plane that an output reads, with its window outlined. */
function inputView({ values, axes: reaches, pad_mode: mode }, axes, layout, outputs) {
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
    if (!inside(index) && mode === "clipped")
      return { title: `${name} is padding, and takes no part`, kind: "padding" };
    const cell = { text: spell(value), title: `${name} ${crop.spell(value)}` };
    if (inside(index)) return { ...cell, color: scale.color(value) };
    return { ...cell, title: `${cell.title}, padding`, kind: "padding" };
  }

  const holder = element("div.windowed");
  const choosers = element("div.choosers.note");
  const padded = reaches.some((reach) => reach.before || reach.after);
  const remark = padded ? `hatched: padding (${mode})` : `[${crop.shape.join(", ")}]`;
  const tap = reaches.map(() => 0); // which of a window's depths or input channels is drawn
  const readout = element("p.quiet.note", { "aria-live": "polite" });
  let drawn, map, pointed;

  function tapsOf(output) {
    return reaches.map(({ kernel, stride, dilation, before, share, starts }, axis) => {
      const first = starts[output[axis] - outputs.start[axis]] ?? Math.floor(output[axis] / share) * stride - before;
      return range(0, kernel).map((i) => first + i * dilation);
    });
  }

  function point(index) {
    pointed = index;
    readout.textContent = describe(index).title;
  }

  function follow(output, withNumbers) {
    const taps = tapsOf(output);
    const through = taps.map((positions, axis) =>
      axes.chosen.includes(axis) ? positions[tap[axis]] : crop.start[axis],
    );
    if (drawn !== String([through, withNumbers])) {
      drawn = String([through, withNumbers]);
      map =
        crop.holds(through) &&
        heatmap({ name: "input", crop, axes, through, characters, describe, choose: point, withNumbers });
      if (map) steerByKeys(map.node, crop, axes, () => pointed, point);
      holder.replaceChildren(map ? map.node : element("p.quiet", {}, "The input of this element was not kept."));
    }
    for (const { axis, select } of selects) {
      const kept = taps[axis].filter((at) => crop.positions(axis).includes(at));
      select.replaceChildren(...kept.map((at) => element("option", { value: taps[axis].indexOf(at) }, String(at))));
      select.value = tap[axis];
      select.onchange = () => {
        tap[axis] = Number(select.value);
        follow(output, withNumbers);
      };
    }
    pointed = taps.map((positions, axis) => (axes.chosen.includes(axis) ? through[axis] : positions[0]));
    readout.textContent = "";
    if (map) map.mark((index) => index.every((at, axis) => taps[axis].includes(at)));
  }

  const selects = axes.chosen
    .filter((axis) => reaches[axis].kernel > 1)
    .map((axis) => {
      const name = `input ${axes.names[axis]}`;
      const select = element("select", { name });
      const part = crop.size[axis] < reaches[axis].kernel && `${crop.size[axis]} of ${reaches[axis].kernel} were kept`;
      choosers.append(element("label", {}, name, select, part));
      return { axis, select };
    });
  const title = layout ? "input and window" : "input";
  return { node: figure(title, remark, holder, legend(scale, spell), selects.length > 0 && choosers, readout), follow };
}
