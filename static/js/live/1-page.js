// What the parts of a live page's script share. The files here are joined, in order, into one scope.
const body = document.body, root = body.dataset.root, title = document.title;
const byId = (id) => document.getElementById(id);
const page = () => body.dataset.page + location.search;
const borrowed = () => new URLSearchParams(location.search).get("as"); // the seat that a GM is looking from
const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));
const announce = (on, name, detail) => on.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
const make = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });
let present = []; // the seats that are connected

function decorate() {
  const waiting = document.querySelector("[data-yours]")?.dataset.yours ?? document.querySelector("[data-unread]")?.dataset.unread;
  document.title = waiting === undefined ? title : `● ${waiting || "Your move"} · ${title}`;
  for (const seat of document.querySelectorAll("[data-seat]")) seat.toggleAttribute("data-here", present.includes(seat.dataset.seat));
  const stopped = document.querySelector("[data-stops]");
  for (const part of document.querySelectorAll("#live > :not(#alerts)")) part.inert = !!stopped;
  if (stopped && !stopped.contains(document.activeElement)) { document.querySelectorAll("dialog").forEach((dialog) => dialog.close()); stopped.focus(); }
  const tab = byId("panes")?.dataset.tab;
  for (const button of document.querySelectorAll("[data-show-tab]")) button.setAttribute("aria-current", button.dataset.showTab === tab);
}

decorate();
