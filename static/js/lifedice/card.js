// Life Dice: dice that slide from hole to hole and tumble when rolled, and the steps of creation.
(() => {
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const easing = "cubic-bezier(.3, .9, .35, 1)";

  // A die is drawn once on each board, so it is known by the two together.
  function survey() {
    const found = new Map();
    for (const board of document.querySelectorAll("[data-board]")) {
      const origin = board.getBoundingClientRect();
      if (!origin.width) continue;
      found.set(board.id, null);
      for (const die of board.querySelectorAll("[data-die]")) {
        const { x, y, width } = die.getBoundingClientRect();
        const place = { x: x + width / 2 - origin.x, y: y + width / 2 - origin.y };
        found.set(`${board.id} ${die.dataset.die}`, { die, board: board.id, face: die.dataset.face, ...place });
      }
    }
    return found;
  }

  function move(before) {
    if (still.matches) return;
    for (const [key, now] of survey()) {
      if (!now || !before.has(now.board)) continue;
      const was = before.get(key), play = (frames, duration) => now.die.animate(frames, { duration, easing });
      if (!was) {
        play({ translate: ["0 -1.5rem", "0 0"], rotate: ["-200deg", "0deg"], opacity: [0, 1] }, 550);
        continue;
      }
      const [x, y] = [was.x - now.x, was.y - now.y];
      if (Math.hypot(x, y) > 2) play({ translate: [`${x}px ${y}px`, "0 0"], scale: [1, 1.25, 1], zIndex: [2, 2] }, 700);
      if (was.face !== now.face) play({ rotate: ["-360deg", "0deg"] }, 550);
    }
  }

  let before = new Map();
  for (const [starts, ends] of [["table:patching", "table:patched"], ["htmx:before:swap", "htmx:after:swap"]]) {
    document.addEventListener(starts, () => (before = survey()));
    document.addEventListener(ends, () => move(before));
  }

  // An open drawer would cover the shout, unless that joins it in the top layer.
  document.addEventListener("table:patched", () => {
    const shout = document.querySelector(".shout:not([popover])");
    if (!shout || still.matches || !document.querySelector("dialog[open]")) return;
    if (shout.getAnimations().every(({ playState }) => playState === "finished")) return;
    shout.popover = "manual";
    shout.showPopover();
  });

  // Creation is one form, shown a step at a time. A step is left only when its choices add up.
  function complete(step) {
    for (const group of step.querySelectorAll("[data-pick]")) {
      const wanted = Number(group.dataset.pick), picked = group.querySelectorAll(":checked");
      group.querySelectorAll("input").forEach((box) => box.setCustomValidity(""));
      if (picked.length !== wanted) (picked[0] ?? group.querySelector("input")).setCustomValidity(`Choose ${wanted}.`);
    }
    return [...step.elements].every((field) => field.reportValidity());
  }

  // One too many lets go of the oldest, and the foot of a long list says what is chosen.
  document.addEventListener("change", ({ target }) => {
    const group = target.closest(".deck[data-pick]");
    if (!group) return;
    const wanted = Number(group.dataset.pick);
    group.chosen = [...new Set([...(group.chosen ?? []), target])].filter((box) => box.checked);
    while (group.chosen.length > wanted) group.chosen.shift().checked = false;
    group.closest("[data-step]").querySelector("output").value = `${group.chosen.length} of ${wanted}`;
  });

  function turn(step, by) {
    const next = step.form.querySelectorAll("[data-step]")[Number(step.dataset.step) + by];
    if (!next || (by > 0 && !complete(step))) return;
    [step.hidden, next.hidden] = [true, false];
    next.focus({ preventScroll: true });
    step.form.scrollIntoView();
  }

  document.addEventListener("click", (event) => {
    const { target } = event, step = target.closest("[data-step]");
    const turner = target.closest("[data-turn]"), idea = target.closest("[data-fills]");
    const flipper = target.closest("[data-flips]");
    if (flipper) {
      const boxes = [...flipper.form.querySelectorAll(`[name=${flipper.dataset.flips}]`)];
      const all = boxes.every((box) => box.checked);
      for (const box of boxes) box.checked = !all;
    }
    if (idea) idea.form.elements[idea.dataset.fills].value = idea.textContent;
    if (turner) turn(step, Number(turner.dataset.turn));
    else if (step && target.closest(".primary") && !complete(step)) event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    const next = event.key === "Enter" && event.target.matches("input") && event.target.closest("[data-step]")?.querySelector(".primary");
    if (!next) return;
    event.preventDefault();
    next.click();
  });
})();
