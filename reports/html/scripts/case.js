// One result in full.

const quoted = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`);
const command = (...words) => ["opconform", ...words.flat()].map(quoted).join(" ");
const statusView = ({ status, fatal }) => element(`span.${fatal ? "fail" : status}`, {}, status);

function caseView(run, result) {
  const backend = run.backends.find(({ name }) => name === result.backend);
  const link = element("a", { href: address({ case: result.case, on: result.backend }) }, result.case);
  return [
    element("h3", {}, statusView(result), " ", link, element("span.quiet", {}, ` on ${result.backend}`)),
    result.message && element("p.message", {}, result.message),
    factsView(result, backend),
    result.tensorDiff ? tensorDiffView(result.tensorDiff) : result.failed && withoutTensorDiff(result),
    result.samples.length > 0 && samplesView(result),
    logView(result),
    commandsView(run, result, backend),
  ];
}

function factsView(result, backend) {
  const deviation = backend.deviations.find(({ name }) => name === result.deviation);
  const terms = [result.tolerance, `expected values from the ${result.expected_from}`];
  const facts = {
    Cause: result.failed && element("b", {}, result.cause || "No cause found"),
    In: result.place && element("code", {}, result.place),
    "Known deviation": deviation && `${deviation.name}: ${deviation.reason}`,
    Baseline: result.baseline,
    Gate: result.fatal && element("b", {}, "This result fails the run"),
    Parameters: result.parameters && result.parameters.split("; ").map((part) => element("code", {}, part)),
    Operator: !result.parameters && result.op,
    Tolerance: result.status !== "unsupported" && terms.join("; "),
    Symptoms: result.symptoms?.length > 1 && result.symptoms.join("; "),
    "Tests little": result.tests_little && "An output of zeros would have passed too",
    Arithmetic: result.arithmetic,
    "From the golden": !result.failed && distanceText(result),
  };
  const stated = Object.entries(facts).filter(([, value]) => value);
  return element("dl", {}, stated.map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

function distanceText({ elements, differing, distance }) {
  if (elements === null) return "";
  const extent = distance ? `, by up to ${number(distance)} LSB` : "";
  return `${number(differing)} of ${counted(elements, "value")} ${differing === 1 ? "differs" : "differ"}${extent}`;
}

function withoutTensorDiff({ tolerance }) {
  const note = "The tensors of this failure were left out to keep the report small. Rerun it to see them.";
  return tolerance !== "reject" && element("p.quiet", {}, note);
}

function samplesView({ samples, tensorDiff }) {
  const row = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, {}, cell)));
  const table = element(
    "table",
    {},
    element("thead", {}, row("th", ["element", "expected", "actual", "allowed error"])),
    element("tbody", {}, samples.map((each) => row("td", [each.element, each.expected, each.actual, each.allowed]))),
  );
  const title = element("summary", {}, "The worst elements");
  return element("details.samples", tensorDiff ? {} : { open: "" }, title, element("div.scroll", {}, table));
}

function logView({ log, logLeftOut }) {
  if (logLeftOut) return element("p.quiet", {}, "What the backend printed was left out. The results file has it.");
  return log && element("div", {}, element("h4", {}, "What the backend printed"), element("pre.log", {}, log));
}

function commandsView(run, result, backend) {
  const { path } = run.specs.find(({ name }) => name === result.case.split("/")[0]);
  const target = [...(path ? [path] : []), "-b", backend.argument];
  const flags = run.flags[run.backends.indexOf(backend)];
  const step = (title, text) => element("div", {}, element("h4", {}, title), copyable(text));
  return [
    step("Rerun", command("run", target, "-k", result.case, flags, run.rerunFlags)),
    result.failed && step("Shrink", command("shrink", result.case, target, "-o", "smallest.yaml", flags)),
  ];
}
