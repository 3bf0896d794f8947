// The list of results. All that is chosen lives in the address, so every view has a link and Back works.

const PAGE = 100;
const FORM_FIELDS = ["q", "status", "op", "dtype", "backend", "order"];

const filtersOf = ({ case: _case, on: _on, section: _section, ...filters }) => filters;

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

/** The greatest first. A failure whose distance is no number, as with NaN or a crash, follows those that have one. */
function sortedBy(field, results) {
  const measure = (result) => (field === "distance" ? distanceOf(result) : result[field]) ?? -1;
  return results.toSorted((a, b) => b.failed - a.failed || measure(b) - measure(a));
}

/** Of integers in LSB; of floats, that of the worst element. */
function distanceOf({ distance, samples: [worst] }) {
  const error = worst && Math.abs(worst.actual - worst.expected);
  return distance ?? (Number.isFinite(error) ? error : null);
}

function listItem(result, filters) {
  const href = address({ ...filters, case: result.case, on: result.backend });
  const distance = result.failed && distanceOf(result);
  const amounts = [
    distance && `±${result.distance ? number(distance) : brief(distance, 2)}`,
    filters.order === "differing" && result.differing && `${number(result.differing)} wrong`,
    filters.order === "instructions" && result.instructions && counted(result.instructions, "instruction"),
  ];
  const remarks = [result.backend, ...amounts, result.deviation || result.baseline || result.message].filter(Boolean);
  const second = element("small", {}, statusView(result), ` ${remarks.join(" · ")}`);
  const link = element("a", { href, title: result.case, tabindex: -1 }, element("code", {}, result.case), second);
  return element("li", {}, link);
}

function startBrowser(run) {
  const [form, list, panel] = ["filters", "list", "case"].map(byId);
  const results = inOrder(run);
  let listed; // the address of the filters that the list shows
  let found;
  let isTyping = false; // so that one search is one step of the history

  function showMore() {
    const next = found.slice(list.children.length, list.children.length + PAGE);
    list.append(...next.map((result) => listItem(result, filtersOf(currentView()))));
    byId("more").hidden = list.children.length === found.length;
  }

  function showList(filters) {
    listed = address(filters);
    for (const name of FORM_FIELDS) form.elements[name].value = filters[name] ?? "";
    const { matches, meanings } = matcher(run, filters);
    found = filters.order ? sortedBy(filters.order, results.filter(matches)) : results.filter(matches);
    byId("matches").textContent = [counted(found.length, "result"), ...meanings].join(" · ");
    list.replaceChildren();
    list.scrollTop = 0;
    showMore();
  }

  /** The list is one stop of the Tab key, and the arrow keys move within it. */
  function makeTabStop(link) {
    list.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
    link?.setAttribute("tabindex", 0);
  }

  function show() {
    const view = currentView();
    const filters = filtersOf(view);
    if (address(filters) !== listed) showList(filters);
    const linked = (result) => result.case === view.case && (!view.on || result.backend === view.on);
    const result = view.case ? results.find(linked) : found[0];
    const missing = view.case && element("p", {}, `This run has no result for ${view.case}.`);
    panel.replaceChildren(...(result ? caseView(run, result) : [missing]).flat().filter(Boolean));
    panel.hidden = !panel.children.length;
    const current = list.children[found.indexOf(result)]?.firstChild;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "true");
    makeTabStop(current ?? list.querySelector("a"));
  }

  function follow() {
    const view = currentView();
    isTyping = false;
    show();
    const besideList = list.contains(document.activeElement) && panel.offsetLeft > list.parentNode.offsetLeft;
    if (view.case) reveal(panel, besideList ? "nearest" : "start");
    else if (location.hash) reveal(byId(view.section) ?? byId("results"));
  }

  function filterBy(filters, byTyping = false) {
    history[isTyping && byTyping ? "replaceState" : "pushState"](null, "", address(filters));
    isTyping = byTyping;
    show();
  }

  form.addEventListener("input", ({ target }) => {
    const filters = { ...filtersOf(currentView()), [target.name]: target.value };
    if (!target.value) delete filters[target.name];
    filterBy(filters, target.name === "q");
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.elements.q.addEventListener("keydown", ({ key }) => key === "Enter" && list.querySelector("a")?.focus());
  list.addEventListener("keydown", (event) => {
    const item = event.target.closest("li");
    if (event.key === "ArrowDown" && !item?.nextElementSibling) showMore();
    const next = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
    if (!next) return;
    event.preventDefault();
    makeTabStop(next.firstChild);
    next.firstChild.focus();
  });
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && list.querySelector('[tabindex="0"]')?.focus());
  byId("clear").addEventListener("click", () => filterBy({}));
  byId("more").addEventListener("click", showMore);
  addEventListener("hashchange", follow);
  document.addEventListener("click", ({ target }) => {
    if (target.closest("a")?.href === location.href) follow(); // the address stays, so no event would come
  });
  follow();
}
