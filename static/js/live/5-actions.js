// Sends actions in order, and exactly once.
let queue = Promise.resolve();
const csrf = () => document.cookie.match(/csrftoken=([^;]+)/)?.[1] ?? "";
const renewCsrf = () => fetch("/csrf", { signal: AbortSignal.timeout(15000) });

async function deliver(address, fields, submission) {
  for (let tries = 0, renewed = false; ; tries++) {
    if (!csrf()) await renewCsrf().catch(() => {});
    const from = shown, sentFor = page();
    const headers = { "X-CSRFToken": csrf(), "X-Submission": submission, "X-Page": sentFor, "X-Shown": from };
    if (socket.readyState === WebSocket.OPEN) headers["X-Listening"] = "yes";
    try {
      const signal = AbortSignal.timeout(fields instanceof FormData ? 120000 : 15000);
      const response = await fetch(address, { method: "POST", body: fields, headers, signal });
      if (response.ok) return { ...(await response.json()), from: sentFor === page() && from };
      if (response.status === 403 && !renewed) { await renewCsrf(); renewed = true; continue; }
      if (response.status === 413) return { refusal: "That is too large to send." };
      if (response.status < 500) return { refusal: "That cannot be done from this seat. Reload the page." };
      if (response.status === 500 && tries > 1) return { refusal: "Something went wrong on the server. Reload the page to see how things stand." };
    } catch { /* no answer: the same token makes trying again safe */ }
    if (tries) connection("lost");
    await pause(Math.min(3000, 200 * 2 ** tries));
  }
}

async function send(control, address, fields) {
  const text = control.hasAttribute("data-text") ? control.value : null;
  if (text !== null) {
    if (text === control.defaultValue) {
      delete control.dataset.state;
      forget(control);
      return catchUp(control);
    }
    fields = new URLSearchParams({ text, was: control.defaultValue });
  }
  const submission = [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36).padStart(2, "0")).join("");
  const answer = await deliver(address, fields, submission);
  if (socket.readyState === WebSocket.OPEN) connection("live");
  forget(control);
  if (text !== null) control.dataset.state = answer.refusal ? "refused" : "saved";
  if (answer.refusal) return refuse(control, answer);
  if (text !== null) {
    const typed = control.value;
    control.defaultValue = text;
    if (control.value !== typed) control.value = typed;
    if (settled.has(submission)) catchUp(control);
  } else tidy(control, fields);
  if (answer.redirect) return go(answer.redirect);
  if (answer.notice) toast(answer.notice);
  if (answer.to && !settled.has(submission) && answer.from === shown && answer.to !== shown) {
    ahead.push(answer.to);
    safely(answer);
  }
  // A socket that stays silent about our own action has died without saying so.
  if (answer.steps) setTimeout(() => settled.delete(submission) || connect(), 4000);
  announce(control.isConnected ? control : body, "table:done");
}

// Show what arrived for a field while it was being typed in.
function catchUp(field) {
  const text = field.withheld;
  field.withheld = undefined;
  if (text !== undefined && field.value === field.defaultValue && text.trim() !== field.value.trim()) field.value = field.defaultValue = text;
}

function tidy(control, sent) {
  const form = control.matches("button") ? control.form : control;
  if (form?.matches("form") && !form.hasAttribute("data-keep")) {
    const newer = [...form.elements].filter((field) => isTyped(field) && sent.has(field.name) && field.type !== "file"
      && !sent.getAll(field.name).includes(field.value)).map((field) => [field, field.value]);
    form.reset();
    for (const [field, value] of newer) field.value = value;
  } else if (isTyped(control) && control.type !== "file") control.defaultValue = control.value;
  if (control.closest("[data-stay]")) return;
  control.closest(":popover-open")?.hidePopover();
  control.closest("details[data-closes]")?.removeAttribute("open");
  control.closest("dialog")?.close();
}

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail, control = ctx.sourceElement, request = ctx.request;
  if (request.action.startsWith("show/") && borrowed()) request.body.set("as", borrowed());
  if (/^(do|show)\//.test(request.action)) request.action = root + request.action;
  if (request.method !== "POST" || !request.action.startsWith(`${root}do/`)) return;
  if (control.ariaBusy && control.matches("button:not([data-repeat]), form:not([data-repeat])")) return event.preventDefault();
  ctx.fetch = async (address, { body: fields }) => {
    control.ariaBusy = "true";
    if (control.hasAttribute("data-text")) control.dataset.state = "saving";
    queue = queue.then(() => send(control, address, fields)).catch(reportError).finally(() => (control.ariaBusy = null));
    return new Response(null, { status: 204 });
  };
});

// The first tap may already have been answered, and the second would land on whatever came next.
let lastTouch = { timeStamp: -1e3 };
document.addEventListener("click", (event) => {
  const button = event.target.closest("button[hx-post], form[hx-post] button:not([type=button],[popovertarget])");
  const again = event.pointerType === "touch" && event.timeStamp - lastTouch.timeStamp < 350
    && Math.hypot(event.x - lastTouch.x, event.y - lastTouch.y) < 20;
  lastTouch = event;
  if (button && (event.detail > 1 || again) && !button.closest("[data-repeat]")) {
    event.preventDefault();
    event.stopPropagation();
  }
  for (const [control, note] of notes) if (note.className === "refusal" && !isTyped(control) && button) forget(control);
}, true);

const unsaved = () => [...document.querySelectorAll("[data-text]")].filter((field) => field.value !== field.defaultValue);
addEventListener("beforeunload", (event) => { if (unsaved().length) event.preventDefault(); });
document.addEventListener("visibilitychange", () => {
  if (document.hidden) unsaved().forEach((field) => htmx.trigger(field, "change"));
  else connect();
});
addEventListener("online", connect);
