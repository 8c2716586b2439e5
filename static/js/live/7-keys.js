// Keyboard shortcuts.
function listShortcuts() {
  const keys = new Map([["?", "This list"]]), list = make("div", "ruled keys", "");
  for (const control of document.querySelectorAll("[aria-keyshortcuts]")) {
    if (!keys.has(control.ariaKeyShortcuts)) keys.set(control.ariaKeyShortcuts, control.ariaLabel ?? control.textContent);
  }
  for (const [key, words] of [...keys].sort()) list.appendChild(make("p", "row", words)).prepend(make("kbd", "", key));
  byId("drawer-content").replaceChildren(make("h2", "", byId("drawer").ariaLabel = "Keys on this screen"), list);
  byId("drawer").showModal();
}
document.addEventListener("click", (event) => event.target.closest("[data-keys]") && listShortcuts());

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.matches("select") || isTyped(event.target)) return;
  if (event.key === "?") return listShortcuts();
  const control = !document.querySelector("dialog[open], [data-stops]") && document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (isTyped(control)) control.focus(); else control.click();
});
