// What every page needs. It runs before the first paint, so a chosen theme never flashes.
(() => {
  const root = document.documentElement;
  const on = (selector, act) =>
    document.addEventListener("click", (event) => {
      const control = event.target.closest?.(selector);
      if (control) act(control);
    });

  // A popover follows its button, so panels rendered many times over need no ids.
  on("[data-pop]", (button) => (button.popoverTargetElement = button.nextElementSibling));
  // An action's menu is shut by live/5-actions.js instead, once it has succeeded.
  on(".menu > :is(a, button):not([data-pop], [data-stay], [hx-post])", (item) => item.parentNode.hidePopover());
  on("[data-close]", (button) => button.closest("dialog").close());

  // Text that only the browser knows. It is in a shadow root, where redrawing the panel around it cannot wipe it.
  const worded = (tag, attribute, words) => customElements.define(tag, class extends HTMLElement {
    static observedAttributes = [attribute];
    attributeChangedCallback(name, was, value) {
      (this.shadowRoot ?? this.attachShadow({ mode: "open" })).textContent = words(value);
    }
  });
  worded("full-address", "href", (href) => new URL(href, location));
  worded("local-day", "at", (at) => new Date(at).toLocaleDateString(root.lang, { dateStyle: "long" }));
  on("[data-copy]", (button) => {
    // navigator.clipboard is missing on a plain-HTTP home network.
    const holder = Object.assign(document.createElement("textarea"), { className: "clipboard", readOnly: true });
    holder.value = "verbatim" in button.dataset ? button.dataset.copy : new URL(button.dataset.copy, location);
    button.after(holder);
    holder.select();
    if (document.execCommand("copy")) button.lastChild.textContent = "Copied";
    holder.remove();
    button.focus();
  });

  on("[data-theme-switch]", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    // Switching back to the system's theme goes back to following it.
    if (root.dataset.theme !== system) return localStorage.setItem("theme", root.dataset.theme);
    delete root.dataset.theme;
    localStorage.removeItem("theme");
  });

  // A double tap on a plain form would make two campaigns, or two guests.
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.matches("[data-once]")) return;
    if (Date.now() - form.sentAt < 4000) return event.preventDefault();
    form.sentAt = Date.now();
  });

  addEventListener("load", () => requestAnimationFrame(() => root.classList.add("loaded")));
  if (localStorage.theme) root.dataset.theme = localStorage.theme;
})();
