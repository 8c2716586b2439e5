// Tabs, drawers, and changes of address that need no reload.
function showTab(name, opening) {
  const table = byId("panes");
  if (table && name) table.dataset.tab = name;
  if (name === "sheet" && opening) document.querySelector("[data-pane=sheet]")?.scrollTo(0, 0);
  decorate();
}

// A GM who comes to the table in mid-fight has come for the fight.
if (document.querySelector("#panes[data-role=gm] .fight")) showTab("encounter");

function browse(search, remember) {
  const params = new URLSearchParams(search);
  if (borrowed()) params.set("as", borrowed());
  history[remember ? "pushState" : "replaceState"](null, "", params.size ? `?${params}` : location.pathname);
  connect();
}
addEventListener("popstate", connect);

// A bare query means the table page, which is turned to it without a reload if it is open.
function go(address) {
  if (address[0] !== "?") location.assign(address);
  else if (!byId("panes")) location.assign(root + address);
  else { browse(address, true); showTab("sheet", true); }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-browse]"), tab = event.target.closest("[data-show-tab], [data-opens]");
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    link.closest("dialog")?.close();
    if (link.dataset.opens) go(link.search || "?"); else browse(link.search, true);
  }
  if (tab) showTab(tab.dataset.showTab ?? tab.dataset.opens);
});

let browsing;
for (const name of ["input", "submit"]) document.addEventListener(name, (event) => {
  const form = event.target.closest("form[data-browse]");
  if (!form) return;
  event.preventDefault();
  clearTimeout(browsing);
  browsing = setTimeout(() => browse([...new FormData(form)].filter(([, value]) => value), false), 150);
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.target?.id !== "drawer-content") return;
  byId("drawer").ariaLabel = ctx.target.querySelector("h2")?.textContent ?? "Details";
  if (!byId("drawer").open) byId("drawer").showModal();
  byId("drawer").querySelector("[autofocus]")?.focus();
});
document.addEventListener("htmx:before:response", (event) => {
  const { status } = event.detail.ctx.response;
  if (status < 400) return;
  event.preventDefault();
  toast(status < 500 ? "That is no longer there to open." : "The server could not open that. Try again.");
});
