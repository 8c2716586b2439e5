// Keyboard shortcuts.
function listShortcuts() {
  const lines = [...document.querySelectorAll("[aria-keyshortcuts]")].map((control) => {
    const line = make("p", "", ` ${control.ariaLabel ?? control.textContent}`);
    line.prepend(make("kbd", "chip", control.ariaKeyShortcuts));
    return line;
  });
  byId("drawer-content").replaceChildren(make("h2", "", "Keys on this screen"), ...lines);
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
