// Fits what is written into boxes of fixed size, and says on the page what had to be left out.
(() => {
  const overflows = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;

  function shrink(box, least) {
    for (box.size ??= 1; overflows(box) && box.size > least; ) box.style.fontSize = `calc(var(--size) * ${(box.size -= 0.04)})`;
    return !overflows(box);
  }

  // The largest count, up to `most`, with which the box does not overflow. It is left in that state.
  function mostThatFit(box, most, show) {
    let least = 0;
    while (least < most) {
      const middle = Math.ceil((least + most) / 2);
      show(middle);
      if (overflows(box)) most = middle - 1; else least = middle;
    }
    show(least);
    return least;
  }

  function fit(box) {
    if (shrink(box, box.dataset.least ?? 0.86) || box.dataset.least) return;
    const note = Object.assign(document.createElement("p"), { className: "left-out" }), lost = [];
    const say = (...more) => {
      const all = [...more, ...lost];
      note.textContent = all.length ? `No room here for ${all.join(", or ")}.` : "";
    };
    box.append(note);
    box.classList.add("dense");
    if (shrink(box, 0.78)) return;

    const details = box.querySelectorAll(".detail");
    if (details.length) lost.push("descriptions");
    details.forEach((detail) => detail.remove());
    say();
    if (!overflows(box)) return;

    const entries = [...box.querySelectorAll("li")];
    const written = (from) => entries.slice(from).filter((entry) => !entry.matches(".vacant")).length;
    const rest = (from) => (written(from) ? [`${written(from)} more ${box.dataset.fit}${written(from) > 1 ? "s" : ""}`] : from < entries.length ? ["every empty slot"] : []);
    const kept = mostThatFit(box, entries.length, (count) => {
      entries.forEach((entry, place) => (entry.hidden = place >= count));
      say(...rest(count));
    });

    // A long passage is cut short, where a short entry would be left out whole.
    const passage = entries[kept]?.querySelector(".passage");
    if (!passage) return;
    const letters = [...passage.textContent];
    entries[kept].hidden = false;
    say("the rest of this", ...rest(kept + 1));
    if (mostThatFit(box, letters.length, (count) => (passage.textContent = `${letters.slice(0, count).join("")}…`))) return;
    entries[kept].hidden = true;
    say(...rest(kept));
  }

  document.querySelector("[data-print]").onclick = () => print();
  const loaded = new Promise((done) => addEventListener("load", done));
  loaded.then(() => document.body.offsetHeight && document.fonts.ready).then(() => {
    document.querySelectorAll("[data-fit]").forEach(fit);
    const papers = document.querySelector(".papers");
    papers.style.setProperty("--preview", papers.clientWidth / papers.scrollWidth);
    document.body.dataset.fitted = "";
  });
})();
