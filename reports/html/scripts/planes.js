// Choosing the batch, the channel or the depth that the maps show.

/** Counts the wrong values of the plane through an index: in the whole output where that is known, and in the crop. */
function planeCounter(failing, wrongInPlanes, axes) {
  const planeOf = (index) => moved(moved(index, axes.rows, 0), axes.columns, 0);
  const kept = new Map();
  failing?.values.forEach((fails, flat) => {
    const plane = String(planeOf(failing.indexOf(flat)));
    kept.set(plane, (kept.get(plane) ?? 0) + fails);
  });
  const inCrop = (index) => kept.get(String(planeOf(index))) ?? 0;
  return { inCrop, inAll: (index) => wrongInPlanes?.at(planeOf(index)) ?? inCrop(index) };
}

/** A list to choose from, and a strip that shows at a glance which of the planes fail. */
function planeChooser(name, axis, positions, count, pick) {
  const options = positions.map((at) => element("option", { value: at }));
  const select = element("select", { name }, options);
  select.addEventListener("change", () => pick(Number(select.value)));
  const marks = positions.map((at) => Object.assign(element("i"), { onclick: () => pick(at) }));
  const strip = count && positions.length <= 128 && element("div.strip", { "aria-hidden": "true" }, marks);
  return {
    node: element("div.choosers", {}, element("label", {}, name, select), strip),
    update(index) {
      positions.forEach((at, i) => {
        const wrong = count?.(moved(index, axis, at));
        options[i].textContent = wrong ? `${at} (${number(wrong)} wrong)` : at;
        marks[i].title = `${name} ${options[i].textContent}`;
        marks[i].classList.toggle("wrong", wrong > 0);
        marks[i].classList.toggle("chosen", at === index[axis]);
      });
      select.value = index[axis];
    },
  };
}

/** What the maps leave out, and how many wrong values lie there. */
function cropNote(box, axes, { inPlane, elsewhere }) {
  const cut = range(0, box.shape.length).filter((axis) => box.size[axis] < box.shape[axis]);
  const spans = cut.map((axis) => {
    const last = box.start[axis] + box.size[axis] - 1;
    return `${axes.names[axis]} ${box.start[axis]} to ${last} of ${number(box.shape[axis])}`;
  });
  const hidden = [
    inPlane > 0 && `${counted(inPlane, "wrong value")} of this plane`,
    elsewhere > 0 && `${counted(elsewhere, "wrong value")} in planes that were not kept`,
  ].filter(Boolean);
  return `Cropped to ${spans.join(", ")}.${hidden.length ? ` Not shown: ${hidden.join(", and ")}.` : ""}`;
}
