document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-jump]")) reveal(byId(target.dataset.jump));
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select")) return;
  event.preventDefault();
  byId("filters").elements.q.focus();
});

startBrowser(await unpack(byId("payload").textContent));
document.body.dataset.ready = "";
