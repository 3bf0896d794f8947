// The list of results. All that is chosen lives in the address, so every view has a link and Back works.

const PAGE = 100;
const FORM_FIELDS = ["q", "status", "op", "backend"];

const currentView = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const address = (view) => `#${new URLSearchParams(view)}`;
const filtersOf = ({ case: _case, on: _on, ...filters }) => filters;

/** Failures first, the largest cause first, and within a cause those that have heat maps. Then what is fatal. */
function inOrder(run) {
  const key = ({ backend, status, cause, op, ops }) => JSON.stringify([backend, status, cause || [op ?? ops[0]]]);
  const ranks = new Map(run.findings.map((finding, rank) => [key(finding), rank]));
  const failures = run.results.filter((result) => result.failed);
  for (const result of failures) result.finding = (ranks.get(key(result)) ?? ranks.size) + 1;
  failures.sort((a, b) => a.finding - b.finding || !a.tensorDiff - !b.tensorDiff);
  const later = ["xpass", "xfail", "pass", "unsupported"];
  const [fatal, others] = [true, false].map((wanted) => run.results.filter((r) => Boolean(r.fatal) === wanted));
  return failures.concat(fatal, ...later.map((status) => others.filter((result) => result.status === status)));
}

function matcher(view) {
  const tests = ["op", "backend", "deviation", "baseline", "message"]
    .filter((name) => name in view)
    .map((name) => (result) => result[name] === view[name]);
  if (view.status) tests.push((result) => (view.status === "failed" ? result.failed : result.status === view.status));
  if (view.finding) tests.push((result) => result.finding === Number(view.finding));
  if (view.departs) tests.push((result) => result.baseline && result.status !== "xfail");
  if (view.differs) tests.push((result) => result.distance > 0);
  for (const word of view.q?.toLowerCase().match(/\S+/g) ?? []) tests.push((result) => searched(result).includes(word));
  return (result) => tests.every((test) => test(result));
}

function searched(result) {
  const fields = ["case", "op", "backend", "cause", "message", "parameters", "deviation", "baseline", "arithmetic"];
  return (result.text ??= fields.map((name) => result[name]).join(" ").toLowerCase());
}

/** The filters that have no field in the form, in words. */
function narrowing(run, view) {
  const finding = run.findings[view.finding - 1];
  return [
    finding && `cause: ${finding.cause || "none found"}`,
    view.deviation && `deviation: ${view.deviation}`,
    view.baseline && `baseline: ${view.baseline}`,
    view.departs && "unlike the baseline",
    view.message && `reason: ${view.message}`,
    view.differs && "unlike the golden",
  ].filter(Boolean);
}

function listItem(result, filters) {
  const href = address({ ...filters, case: result.case, on: result.backend });
  const remark = result.deviation || result.baseline || result.message;
  const second = element("small", {}, statusView(result), ` ${result.backend}`, remark && ` · ${remark}`);
  return element("li", {}, element("a", { href, title: result.case }, element("code", {}, result.case), second));
}

function startBrowser(run) {
  const [form, list, panel] = ["filters", "list", "case"].map(byId);
  const results = inOrder(run);
  let listed; // the address of the filters that the list shows
  let matches;

  function showMore() {
    const next = matches.slice(list.children.length, list.children.length + PAGE);
    list.append(...next.map((result) => listItem(result, filtersOf(currentView()))));
    byId("more").hidden = list.children.length === matches.length;
  }

  function showList(filters) {
    listed = address(filters);
    for (const name of FORM_FIELDS) form.elements[name].value = filters[name] ?? "";
    matches = results.filter(matcher(filters));
    byId("matches").textContent = [counted(matches.length, "result"), ...narrowing(run, filters)].join(" · ");
    list.replaceChildren();
    list.scrollTop = 0;
    showMore();
  }

  function show() {
    const view = currentView();
    const filters = filtersOf(view);
    if (address(filters) !== listed) showList(filters);
    const linked = (result) => result.case === view.case && (!view.on || result.backend === view.on);
    const result = view.case ? results.find(linked) : matches[0];
    const missing = view.case && element("p", {}, `This run has no result for ${view.case}.`);
    panel.replaceChildren(...(result ? caseView(run, result) : [missing]).flat().filter(Boolean));
    panel.hidden = !panel.children.length;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    list.children[matches.indexOf(result)]?.firstChild.setAttribute("aria-current", "true");
  }

  function follow() {
    show();
    const besideList = list.contains(document.activeElement) && panel.offsetLeft > list.parentNode.offsetLeft;
    if (besideList) panel.scrollIntoView({ block: "nearest" });
    else if (location.hash) reveal(currentView().case ? panel : byId("results"));
  }

  function filterBy(filters) {
    history.replaceState(null, "", address(filters));
    show();
  }

  form.addEventListener("input", ({ target }) => {
    const filters = { ...filtersOf(currentView()), [target.name]: target.value };
    if (!target.value) delete filters[target.name];
    filterBy(filters);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  list.addEventListener("keydown", (event) => {
    const item = event.target.closest("li");
    const next = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
    if (!next) return;
    event.preventDefault();
    next.firstChild.focus();
  });
  byId("clear").addEventListener("click", () => filterBy({}));
  byId("more").addEventListener("click", showMore);
  addEventListener("hashchange", follow);
  document.addEventListener("click", ({ target }) => {
    if (target.closest("a")?.href === location.href) follow(); // the address stays, so no event would come
  });
  follow();
}
