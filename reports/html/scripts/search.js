// What the words of a search mean. Each must hold, and a word that names a status, a type or the like means only that.

// A quoted phrase; an attribute with its numbers, as in `stride [2, 2]` or `axis -1`; a list; or a word.
const TERMS = /"([^"]*)"?|([a-z_]+)\s*[=:\s]\s*(\[[^a-z"]*\]|-?\d+(?:\.\d+)?(?![\w.]))|(\[[^a-z"]*\])|(\S+)/g;
const FREE_TEXT = ["case", "backend", "cause", "message", "listing", "deviation", "baseline", "arithmetic", "place"];

const literally = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
const asList = (text) => text.replace(/\s+/g, "").replaceAll(",", ", ");

/** A list of `{test, meaning}`. Plain words have no meaning to tell. */
function searchTerms(run, query) {
  const names = (field) => new Map(run.valuesOf(field).map((value) => [value.toLowerCase(), value]));
  const [operators, backends] = [names("op"), names("backend")];
  const is = (field, value) => ({ test: (result) => result[field] === value, meaning: `${field} ${value}` });
  const inParameters = (pattern, meaning) => ({ test: (result) => pattern.test(result.listing), meaning });

  function word(text) {
    if (text === "failed") return { test: (result) => result.failed, meaning: "any failure" };
    if (run.statuses.includes(text)) return is("status", text);
    if (run.dtypes.includes(text)) return inParameters(new RegExp(`: ${text} `), `a tensor of ${text}`);
    if (operators.has(text)) return is("op", operators.get(text));
    if (backends.has(text)) return is("backend", backends.get(text));
    return anywhere(text);
  }

  /** One number stands for a list of only that number, as in a spec. */
  function attribute(name, value) {
    const one = literally(value);
    const spelled = value.startsWith("[") ? literally(asList(value)) : `(${one}(\\.0)?|\\[${one}(, ${one})*\\])`;
    const term = inParameters(new RegExp(`, ${name} ${spelled}(?=[,;])`), `${name} ${asList(value)}`);
    const isAttribute = run.valuesOf("listing").some((listing) => listing.includes(`, ${name} `));
    return isAttribute ? [term] : [word(name), anywhere(asList(value))];
  }

  return [...query.toLowerCase().matchAll(TERMS)].flatMap(([, phrase, name, value, list, plain]) => {
    if (name) return attribute(name, value);
    return plain ? word(plain) : anywhere(phrase ?? asList(list));
  });
}

function anywhere(text) {
  const searched = (result) => (result.text ??= FREE_TEXT.map((name) => result[name]).join("\n").toLowerCase());
  return { test: (result) => searched(result).includes(text) };
}

/** The tests of all that a view filters by, and in words those that the form does not show. */
function matcher(run, view) {
  const exact = ["backend", "dtype", "deviation", "baseline", "message"].filter((name) => name in view);
  const operators = view.op?.split(",");
  const finding = run.findings[view.finding - 1];
  const terms = [
    ...exact.map((name) => ({ test: (result) => result[name] === view[name] })),
    operators && { test: (result) => operators.includes(result.op) },
    view.status && { test: (result) => (view.status === "failed" ? result.failed : result.status === view.status) },
    view.finding && { test: (result) => result.finding === Number(view.finding) },
    view.departs && { test: (result) => result.baseline && result.status !== "xfail", meaning: "unlike the baseline" },
    view.differs && { test: (result) => result.distance > 0, meaning: "unlike the golden" },
    ...searchTerms(run, view.q ?? ""),
  ].filter(Boolean);
  const meanings = [
    finding && `cause: ${finding.cause || "none found"}`,
    operators?.length > 1 && counted(operators.length, "operator"),
    view.deviation && `deviation: ${view.deviation}`,
    view.baseline && `baseline: ${view.baseline}`,
    view.message && `reason: ${view.message}`,
    ...terms.map(({ meaning }) => meaning),
  ];
  return { matches: (result) => terms.every(({ test }) => test(result)), meanings: meanings.filter(Boolean) };
}
