// Run in the page, after axe-core.
(() => {
  const all = (selector, within) => [...(document.querySelector(within) ?? document).querySelectorAll(selector)];
  const sketch = (node) => node.outerHTML.replace(/\s+/g, " ").replace(/[0-9a-f]{8,}/g, "…").slice(0, 150);
  const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));

  window.unfold = async (within) => {
    for (const fold of all("details:not([name])", within)) fold.open = true;
    await document.fonts.ready;
    await frame();
    for (let waits = 0; document.querySelector(".htmx-request") && waits < 200; waits++) await frame();
  };

  async function violations(within, coloursOnly) {
    const rules = { "label-content-name-mismatch": { enabled: true }, "target-size": { enabled: true } };
    const found = await axe.run(within ?? document, { ...(coloursOnly ? { runOnly: ["color-contrast", "link-in-text-block"] } : { rules }), resultTypes: ["violations"], selectors: false, elementRef: true, preload: false });
    return found.violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${sketch(node.element)}`));
  }

  function sideways() {
    const boxes = [document.documentElement, ...all(".pane, .leaf, #alerts, dialog[open], :popover-open")];
    return boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => `scrolls sideways: ${sketch(box).split(">")[0]}>`);
  }

  // A link within a sentence, or a name that heads a card, is as tall as its line, as WCAG allows.
  function smallTargets(within) {
    return all("button, a[href], summary, select, textarea, input:not([type=hidden])", within).filter((control) => {
      if (!control.checkVisibility() || control.closest("[inert], .sr-only, .term, .figure-name") || getComputedStyle(control).display === "inline") return false;
      const box = (control.closest("label") ?? control).getBoundingClientRect(), reach = getComputedStyle(control, "::after");
      const size = (side) => Math.max(box[side], (reach.position === "absolute" && parseFloat(reach[side])) || 0);
      return Math.min(size("width"), size("height")) < 43.5;
    }).map((control) => `under 44 px: ${control.localName}.${control.className} in .${control.parentNode.closest("[class]")?.className}`);
  }

  const inspect = async (within, coloursOnly) =>
    [...await violations(within, coloursOnly), ...sideways(), ...(innerWidth < 600 ? smallTargets(within) : [])];

  const seenMenus = new Set();
  async function menus(within) {
    const found = [];
    for (const button of all("[data-pop]", within)) {
      const menu = button.nextElementSibling, dark = matchMedia("(prefers-color-scheme: dark)").matches;
      const kind = [innerWidth, dark, ...new Set([...menu.querySelectorAll("*")].map((node) => node.localName + node.classList))].join();
      if (!button.checkVisibility() || seenMenus.has(kind)) continue;
      seenMenus.add(kind);
      menu.showPopover({ source: button });
      found.push(...await inspect(":popover-open"));
      menu.hidePopover();
    }
    return found;
  }

  window.faults = async ({ within, withMenus, coloursOnly }) => {
    const tabs = within ? [] : all("[data-show-tab]").filter((tab) => tab.checkVisibility()), found = [];
    for (const tab of tabs.length ? tabs : [null]) {
      tab?.click();
      await frame();
      const part = tab && tab !== tabs[0] ? `[data-pane=${tab.dataset.showTab}]` : within;
      found.push(...await inspect(part, coloursOnly), ...(withMenus ? await menus(within) : []));
    }
    tabs[0]?.click();
    return found;
  };
})();
