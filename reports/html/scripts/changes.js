// The page of a comparison: a change opens into what differs between its two outputs, and each run's view of the case.

const sides = await Promise.all(
  ["old", "new"].map(async (id) => ({ name: byId(id).dataset.name, run: await unpack(byId(id).textContent) })),
);

/** The two runs' outputs against each other, if both kept the same part. */
function changeExplorer(before, after) {
  const placeOf = (diff) => diff?.actual && String([diff.name, diff.actual.dtype, diff.actual.start, diff.actual.size]);
  if (!placeOf(before) || placeOf(before) !== placeOf(after) || !before.failing || !after.failing) return null;
  const [was, now] = [before, after].map((diff) => new Crop(diff.actual, diff.dtype));
  const changed = new Crop(after.failing);
  changed.values = Array.from(now.stored, (value, i) => Number(!Object.is(value, was.stored[i])));
  if (!changed.values.includes(1))
    return element("p.quiet", {}, "The outputs are equal in the part that both runs kept.");
  const scale = valueScale([...was.values, ...now.values]);
  const layers = [
    valueLayer("was", was, scale),
    valueLayer("now", now, scale, { failing: changed }),
    differenceLayer(was, now, changed, null, ["unchanged", "changed"]),
  ];
  const [worst, title] = [now.indexOf(changed.values.indexOf(1)), `${counted(sum(changed.values), "value")} changed`];
  return explorer({ box: now, title, layers, layout: after.layout, worst }).node;
}

function changeView({ case: id, on }) {
  const found = sides.map(({ run }) => run.results.find((result) => result.case === id && result.backend === on));
  const link = element(
    "button",
    { type: "button", "data-copy": "", "data-link": address({ case: id, on }) },
    "Copy link",
  );
  const views = sides.map(({ name, run }, i) => {
    const title = element("h4", {}, `${i ? "Now" : "Was"}, in ${name}: `, found[i] ? statusView(found[i]) : "absent");
    return element("div.case.card", {}, title, found[i] && detailsView(run, found[i]));
  });
  const between = changeExplorer(...found.map((result) => result?.tensorDiff));
  return element("div.sides", {}, element("div", {}, link), between, views.reverse());
}

function openLinked() {
  const view = currentView();
  const linked = [...document.querySelectorAll(".changed")].find(
    ({ dataset }) => dataset.case === view.case && dataset.on === view.on,
  );
  if (!linked) return;
  linked.open = linked.parentNode.open = true;
  reveal(linked.firstElementChild);
}

for (const change of document.querySelectorAll(".changed")) {
  change.addEventListener("toggle", () => change.append(changeView(change.dataset)), { once: true });
}
addEventListener("hashchange", openLinked);
openLinked();
document.body.dataset.ready = "";
