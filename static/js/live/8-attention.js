// Leads the eye and the keyboard to what needs them, on a live page.
(() => {
  const one = (selector) => document.querySelector(selector), toasts = one("#toasts");
  const CONTROL = ":is(input:not([type=hidden]), textarea, select, button:not(.explain, .cancel)):enabled";

  // A whisper or a handout stays up until it is dismissed or the log is looked at.
  const heard = new Set([one("[data-tidings]")?.id]);
  function herald() {
    const news = one("[data-tidings]");
    if (!news || heard.has(news.id)) return;
    heard.add(news.id);
    const note = document.importNode(news.content.firstElementChild, true);
    const handout = note.querySelector("[hx-get]");
    if (!handout && !document.hidden && one(".pane .log")?.checkVisibility()) return;
    note.dataset.unread = news.dataset.tidings;
    note.addEventListener("click", ({ target }) => target.closest("button") && dismiss(note));
    toasts.append(note);
    htmx.process(note);
    [...toasts.querySelectorAll(".tidings")].slice(0, -2).forEach((old) => old.remove());
  }
  function dismiss(note) {
    note.hidden = true; // not removed yet, as a handout's button has still to fetch it
    delete note.dataset.unread;
    decorate();
  }

  // A question that follows on one's own action takes the keyboard, unless that is busy writing.
  let asked, fresh, acted = -Infinity;
  document.addEventListener("htmx:config:request", ({ detail, timeStamp }) => {
    if (!detail.ctx.sourceElement.matches("[data-text], [hx-get]")) acted = timeStamp;
  });
  document.addEventListener("table:patching", () => (asked = one(".prompt[data-yours]")?.id));
  document.addEventListener("table:patched", ({ timeStamp }) => {
    herald();
    const prompt = one(".prompt[data-yours]");
    if (prompt && prompt.id !== asked && timeStamp - acted < 3000) fresh = prompt;
  });

  // A control that has done its work and gone must not drop the keyboard at the top of the page.
  let held, summary, left, pane;
  document.addEventListener("focusin", ({ target }) => {
    held = target;
    summary = target.closest("details")?.querySelector("summary");
    if (!target.closest(".pane")) return;
    pane = target.closest(".pane");
    left = isTyped(target) ? pane : target; // a field would raise a phone's keys
  });
  function lead() {
    const drawer = one("dialog[open]"), active = document.activeElement;
    if (fresh && !drawer) {
      if (!(isTyped(active) && active.value)) fresh.querySelector(CONTROL)?.focus();
      fresh = null;
    }
    if (!held || held.checkVisibility()) return;
    const next = drawer ? [summary, drawer.querySelector("button")] : [one(".prompt[data-yours] button"), summary, left, one("[data-yours] button"), pane, one(".pane")];
    next.find((node) => node?.checkVisibility())?.focus({ preventScroll: true });
  }
  for (const name of ["table:patched", "table:done", "close"]) document.addEventListener(name, () => setTimeout(lead), true);

  document.addEventListener("click", ({ target }) => {
    const skip = target.closest("[data-skip]")?.dataset.skip;
    if (skip) one(skip === "alerts" ? `[data-yours] ${CONTROL}, #alerts summary` : `[data-pane=${skip}]`)?.focus();
    if (target.closest("[data-show-tab=log]")) toasts.querySelectorAll(".tidings").forEach(dismiss);
    // Not on a phone, whose keyboard would cover the list.
    const picker = target.closest(".picker > summary")?.parentNode;
    if (picker && matchMedia("(pointer: fine)").matches) setTimeout(() => picker.querySelector("[type=search]").focus());
    if (picker) setTimeout(() => picker.open && picker.scrollIntoView({ block: "nearest" }));
  });
})();
