// Building elements. Strings always become text nodes, so nothing in a result is ever read as markup.

const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en-US");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const range = (start, length) => Array.from({ length }, (_, i) => start + i);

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
  const button = element("button", { type: "button", "data-copy": "" }, "Copy");
  return element("div.copyable", {}, element("pre", {}, text), button);
}

async function copy(button) {
  const source = button.previousElementSibling;
  const label = (button.dataset.copy ||= button.textContent);
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    // A page served over plain HTTP has no clipboard.
    getSelection().selectAllChildren(source);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = label), 1500);
}

function reveal(node) {
  node.scrollIntoView({ block: "start" });
  node.focus({ preventScroll: true });
}

function figure(name, remark, ...content) {
  return element("figure", {}, element("figcaption", {}, `${name} `, element("span.quiet", {}, remark)), content);
}
