// What a backend supports, as far as the run's cases show.

const hasRun = (result) => result.status !== "unsupported";
const isValid = (result) => result.tolerance !== "reject";

function groupedBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) (groups.get(keyOf(item)) ?? groups.set(keyOf(item), []).get(keyOf(item))).push(item);
  return groups;
}

/** The types, ranks, layouts and worded attributes of a case, each in words. */
function traitsOf({ listing }) {
  const [attributes, ...tensors] = listing.split("; ");
  const worded = attributes.match(/(?<=, )\w+ [a-z]\w*/gi) ?? [];
  return tensors.reduce((traits, tensor) => {
    const [, name, dtype, shape, rest] = tensor.match(/^(\w+): (\w+) \[(.*?)\](.*)/) ?? [];
    if (!name) return traits;
    const rank = shape ? shape.split(",").length : 0;
    return [
      ...traits,
      `${dtype} ${name}`,
      `${name} of rank ${rank}`,
      ...(rest.match(/\S+/g) ?? []).map((word) => `${word} ${name}`),
    ];
  }, worded);
}

/** Many runtimes decline without a reason. What no case that they ran has in common with this one is the likeliest. */
function whyUnsupported(run, result) {
  const others = run.results.filter(
    (each) => each.backend === result.backend && each.op === result.op && isValid(each),
  );
  const ran = others.filter(hasRun);
  if (!ran.length) return `It ran none of this run's ${counted(others.length, "case")} of ${result.op}.`;
  const seen = new Set(ran.flatMap(traitsOf));
  const unseen = traitsOf(result).filter((trait) => !seen.has(trait));
  const extent = `It ran ${number(ran.length)} of this run's ${counted(others.length, "case")} of ${result.op}`;
  return unseen.length ? `${extent}, but none with: ${unseen.join("; ")}.` : `${extent}.`;
}

function supportCell(results, view) {
  if (!results.length) return element("td");
  const ran = results.filter(hasRun).length;
  const share =
    ran === results.length ? "all" : ran ? `${Math.max(Math.floor((100 * ran) / results.length), 1)}%` : "–";
  const mark = results.some((each) => each.failed) ? " ✕" : results.some((each) => each.status === "xfail") ? " !" : "";
  const title = `${number(ran)} of ${counted(results.length, "case")} ran`;
  const kind = mark === " ✕" ? "failing" : share === "all" ? "whole" : ran ? "some" : "none";
  return element(`td.${kind}`, {}, element("a", { href: address(view), title }, share + mark));
}

function supportTable(run, backend) {
  const own = run.results.filter((result) => result.backend === backend && isValid(result));
  const present = new Set(own.map((result) => result.dtype));
  const dtypes = [...run.dtypes, ""].filter((dtype) => present.has(dtype));
  const operators = groupedBy(own, (result) => result.op);
  const row = (title, names, attributes = {}) => {
    const byType = groupedBy(
      names.flatMap((name) => operators.get(name)),
      (result) => result.dtype,
    );
    const cells = dtypes.map((dtype) => supportCell(byType.get(dtype) ?? [], { backend, op: names.join(), dtype }));
    return element("tr", attributes, element("th", { scope: "row" }, title), cells);
  };
  const names = [...operators.keys()].sort();
  const family = ([name, members]) => {
    const title = `${name} (${members.length})`;
    const fold = element("button.fold", { type: "button", "aria-expanded": "false" }, title);
    return element(
      "tbody",
      {},
      row(fold, members),
      members.map((op) => row(op, [op], { class: "member", hidden: "" })),
    );
  };
  const families = [...groupedBy(names, (op) => run.families[op] ?? "all")].sort();
  const head = element(
    "tr",
    {},
    ["operator", ...dtypes].map((title) => element("th", { scope: "col" }, title || "any type")),
  );
  const body =
    names.length > 12
      ? families.map(family)
      : element(
          "tbody",
          {},
          names.map((op) => row(op, [op])),
        );
  return element("table.matrix.support", {}, element("thead", {}, head), body);
}

function startSupport(run) {
  const show = () => byId("supported").replaceChildren(supportTable(run, byId("supporter").value));
  byId("supporter").addEventListener("change", show);
  show();
}
