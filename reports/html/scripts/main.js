document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select")) return;
  event.preventDefault();
  byId("filters").elements.q.focus();
});

const run = await unpack(byId("payload").textContent);
if (byId("supporter")) startSupport(run);
startBrowser(run);
document.body.dataset.ready = "";
