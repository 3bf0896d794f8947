// One result in full.

const quoted = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`);
const command = (...words) => ["opconform", ...words.flat()].map(quoted).join(" ");
const statusView = ({ status, fatal }) => element(`span.${fatal ? "fail" : status}`, {}, status);

function caseView(run, result) {
  const link = { type: "button", "data-copy": "", "data-link": address({ case: result.case, on: result.backend }) };
  const title = [
    statusView(result),
    " ",
    element("code", {}, result.case),
    element("span.quiet", {}, ` on ${result.backend}`),
  ];
  return [
    element("header", {}, element("h3", {}, title), element("button", link, "Copy link")),
    detailsView(run, result),
    commandsView(run, result),
  ];
}

function detailsView(run, result) {
  const diffs = result.tensorDiff ? [result.tensorDiff, ...result.tensorDiff.others] : [];
  const explorers = diffs.flatMap((each) => explorersOf(each, diffs.length > 1 || each.name !== "output"));
  return [
    result.message && element("p.message", {}, result.message),
    factsView(run, result),
    result.failed && whatIsMissing(result),
    ...explorers.map(({ node }) => node),
    result.samples.length > 0 && samplesView(result.samples, explorers[0]),
    logView(result),
  ];
}

function factsView(run, result) {
  const backend = run.backends.find(({ name }) => name === result.backend);
  const parameters = result.parameters || result.listing;
  const deviation = backend.deviations.find(({ name }) => name === result.deviation);
  const terms = [result.tolerance, `expected values from the ${result.expected_from}`];
  const facts = {
    Cause: result.failed && element("b", {}, result.cause || "No cause found"),
    In: result.place && element("code", {}, result.place),
    "Known deviation": deviation && `${deviation.name}: ${deviation.reason}`,
    Baseline: result.baseline,
    Gate: result.fatal && element("b", {}, "This result fails the run"),
    Parameters: parameters && parameters.split("; ").map((part) => element("code", {}, part)),
    Operator: !parameters && result.op,
    Support: result.status === "unsupported" && run.isWhole && whyUnsupported(run, result),
    Tolerance: result.status !== "unsupported" && terms.join("; "),
    Symptoms: result.symptoms?.length > 1 && result.symptoms.join("; "),
    "Tests little": result.tests_little && "An output of zeros would have passed too",
    Arithmetic: result.arithmetic,
    "From the golden": !result.failed && distanceText(result),
    Cost: result.instructions && costText(result),
  };
  const stated = Object.entries(facts).filter(([, value]) => value);
  return element(
    "dl",
    {},
    stated.map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]),
  );
}

function distanceText({ elements, differing, distance }) {
  if (elements === null || differing === null) return "";
  const extent = distance ? `, by up to ${number(distance)} LSB` : "";
  return `${number(differing)} of ${counted(elements, "value")} ${differing === 1 ? "differs" : "differ"}${extent}`;
}

function costText({ instructions, scratch_bytes: scratch, stack_bytes: stack }) {
  const memory = `${counted(scratch, "byte")} of scratch memory; ${counted(stack, "byte")} of stack`;
  return `${counted(instructions, "instruction")}, not cycles; ${memory}`;
}

function whatIsMissing({ status, tolerance, tensorDiff, digest }) {
  const noOutput = { crash: "A crash", timeout: "A timeout", error: "An error" }[status];
  const notes = [
    noOutput && `${noOutput} leaves no output${tensorDiff ? ", so only the expected values are shown" : ""}.`,
    !digest && "The kernels left no output that can be judged.",
    !tensorDiff && "The tensors of this failure were left out to keep the report small. Rerun it to see them.",
  ].filter(Boolean);
  return tolerance !== "reject" && notes.length > 0 && element("p.quiet", {}, notes[0]);
}

/** An element that the maps hold is a button that chooses it. */
function samplesView(samples, explorer) {
  const row = (tag, cells) =>
    element(
      "tr",
      {},
      cells.map((cell) => element(tag, {}, cell)),
    );
  const named = (name) => {
    const choose = explorer?.chooserOf(name);
    return choose ? button(name, choose) : name;
  };
  const rows = samples.map((each) => row("td", [named(each.element), each.expected, each.actual, each.allowed]));
  const head = element("thead", {}, row("th", ["element", "expected", "actual", "allowed error"]));
  const table = element("table", {}, head, element("tbody", {}, rows));
  const title = element("summary", {}, "The worst elements");
  return element("details.samples", explorer ? {} : { open: "" }, title, element("div.scroll", {}, table));
}

function logView({ log, logLeftOut }) {
  if (logLeftOut) return element("p.quiet", {}, "What the backend printed was left out. The results file has it.");
  return log && element("div", {}, element("h4", {}, "What the backend printed"), element("pre.log", {}, log));
}

function commandsView(run, result) {
  const backend = run.backends.find(({ name }) => name === result.backend);
  const { path } = run.specs.find(({ name }) => name === result.case.split("/")[0]);
  const target = [...(path ? [path] : []), "-b", backend.argument];
  const flags = run.flags[run.backends.indexOf(backend)];
  const step = (title, text) => element("div", {}, element("h4", {}, title), copyable(text));
  return [
    step("Rerun", command("run", target, "-k", result.case, flags, run.rerunFlags)),
    result.place && step("Debug", command("debug", result.case, target, run.debugFlags)),
    result.failed &&
      result.tolerance !== "reject" &&
      step("Shrink", command("shrink", result.case, target, "-o", "smallest.yaml", flags)),
  ];
}
