// Building elements. Strings always become text nodes, so nothing in a result is ever read as markup.

const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en-US");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const range = (start, length) => Array.from({ length }, (_, i) => start + i);
const address = (view) => `#${new URLSearchParams(view)}`;
const currentView = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** `element("a.quiet", {href}, "text", child)`. Lists of children are spread, and empty ones dropped. */
function element(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

function copyable(text) {
  const copier = element("button", { type: "button", "data-copy": "" }, "Copy");
  return element("div.copyable", {}, element("pre", {}, text), copier);
}

/** Copy the text before a button, or the address that it holds. */
async function copy(control) {
  const source = control.previousElementSibling;
  const label = (control.dataset.copy ||= control.textContent);
  const link = control.dataset.link && new URL(control.dataset.link, location.href).href;
  try {
    await navigator.clipboard.writeText(link || source.textContent);
    control.textContent = "Copied";
  } catch {
    // A page served over plain HTTP has no clipboard.
    if (link) location.href = link;
    else getSelection().selectAllChildren(source);
    control.textContent = link ? "In the address bar" : "Selected";
  }
  setTimeout(() => (control.textContent = label), 1500);
}

/** Show or hide the rows that follow a family's own. */
function toggleFold(control) {
  const opens = control.getAttribute("aria-expanded") !== "true";
  control.setAttribute("aria-expanded", opens);
  for (const row of control.closest("tbody").querySelectorAll(".member")) row.hidden = !opens;
}

function button(label, onclick) {
  return Object.assign(element("button", { type: "button" }, label), { onclick });
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches(".fold")) toggleFold(target);
});

function reveal(node, block = "start") {
  node.scrollIntoView({ block });
  node.focus({ preventScroll: true });
}

function figure(name, remark, ...content) {
  return element("figure", {}, element("figcaption", {}, `${name} `, element("span.quiet", {}, remark)), content);
}
