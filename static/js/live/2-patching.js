// Applies the server's patches, and keeps what is being typed.
let shown = body.dataset.shown, morph;
let ahead = []; // pages reached by an action's answer, which the socket has yet to pass
const settled = new Set();
const KEPT = new Set(["open", "aria-busy", "data-state", "data-tab", "data-here"]);
const isTyped = (node) => node.matches?.("textarea, input:not([type=hidden],[type=radio],[type=checkbox])");

function parse(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}

function reorder({ was, order, added }, found) {
  const old = new Map(was.map((id) => [id, found.get(id)]));
  const first = old.get(was[0]), parent = first.parentNode, mark = new Text();
  first.before(mark);
  for (const [id, node] of old) if (!order.includes(id)) node.remove();
  let last = mark;
  for (const id of order) {
    const node = id in added ? parse(added[id]).firstElementChild : old.get(id);
    if (last.nextSibling !== node) parent.insertBefore(node, last.nextSibling);
    if (id in added) htmx.process(node);
    last = node;
  }
  mark.remove();
}

function apply({ to, steps }) {
  shown = to;
  if (!steps.length) return;
  announce(body, "table:patching");
  notes.forEach((note) => note.remove());
  // Found first: a panel that moves up the page is there twice until its old place is cleared.
  const found = new Map(steps.flatMap((step) => step.was ?? []).map((id) => [id, byId(id)]));
  for (const step of steps) {
    if (step.order) reorder(step, found);
    else {
      morph(byId(step.id), parse(step.html), false);
      htmx.process(byId(step.id));
    }
  }
  notes.forEach((note, control) => (control.isConnected ? place(note, control) : notes.delete(control)));
  announce(body, "table:patched");
  decorate();
}

htmx.registerExtension("table", {
  init: (api) => (morph = api.morph),
  htmx_before_morph_node(node, { newNode }) {
    if (!isTyped(node) || node.name !== newNode.name) return;
    const typing = node === document.activeElement && node.value.trim() === newNode.value.trim();
    if (node.hasAttribute("data-text")) {
      node.withheld = node.value === node.defaultValue ? undefined : newNode.value;
      if (typing || node.withheld !== undefined) return false;
    }
    if (node.tagName === "TEXTAREA" && node.value !== node.defaultValue) return false;
  },
  htmx_before_morph_attr: (node, { attrName }) =>
    !KEPT.has(attrName) && !(attrName === "value" && isTyped(node) && node.value !== node.defaultValue),
});
