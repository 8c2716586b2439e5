// Refusals and conflicts, each beside its control.
const notes = new Map();
const place = (note, control) => (control.matches("form") ? control.append(note) : (control.closest(".stepper") ?? control).after(note));

function forget(control) {
  notes.get(control)?.remove();
  notes.delete(control);
}

function toast(text) {
  const note = make("p", "toast", text);
  (document.querySelector("dialog[open]") ?? byId("toasts")).append(note);
  setTimeout(() => note.remove(), 6000);
}

function refuse(control, { refusal, theirs }) {
  if (!control.isConnected || !control.getClientRects().length) return toast(refusal);
  const note = make("p", theirs === undefined ? "refusal" : "conflict", refusal);
  note.setAttribute("role", "alert");
  if (theirs !== undefined) {
    const mine = make("button", "", "Keep mine"), other = make("button", "quiet", "Use theirs");
    const settle = (text) => () => {
      control.defaultValue = theirs;
      control.value = text();
      htmx.trigger(control, "change");
      forget(control);
      delete control.dataset.state;
    };
    mine.type = other.type = "button";
    mine.onclick = settle(() => control.value);
    other.onclick = settle(() => theirs);
    note.append(make("q", "typed", theirs), mine, other);
    if (control.tagName === "TEXTAREA") {
      const both = Object.assign(make("button", "quiet", "Keep both"), { type: "button" });
      const lines = new Set(theirs.split("\n"));
      both.onclick = settle(() => [theirs, ...control.value.split("\n").filter((line) => !lines.has(line))].join("\n"));
      note.append(both);
    }
  }
  notes.set(control, note);
  place(note, control);
}

// A control with `confirm` asks in the page's own type, and the answer that goes ahead repeats its words.
document.addEventListener("htmx:confirm", (event) => {
  event.preventDefault();
  const { ctx, issueRequest, dropRequest } = event.detail, sure = byId("sure");
  byId("sure-question").textContent = ctx.confirm;
  sure.querySelector(".primary").textContent = ctx.sourceElement.textContent.trim() || "Yes";
  sure.returnValue = "";
  sure.onclose = () => (sure.returnValue ? issueRequest : dropRequest)();
  sure.showModal();
});
