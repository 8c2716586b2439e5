// A live page: sends actions in order and exactly once, and patches the page as the table changes.
(() => {
  const body = document.body, root = body.dataset.root, title = document.title;
  const byId = (id) => document.getElementById(id);
  const page = () => body.dataset.page + location.search;
  const borrowed = () => new URLSearchParams(location.search).get("as"); // the seat that a GM is looking from
  const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));
  const announce = (on, name, detail) => on.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
  const make = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });

  // --- Patching -------------------------------------------------------------------------------
  let shown = body.dataset.shown, morph, present = [];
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
    const focused = document.activeElement, around = focused.closest(".pane");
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
    // A control that has done its work and gone must not drop the keyboard at the top of the page.
    if (!focused.isConnected) (document.querySelector("[data-yours] button") ?? around)?.focus({ preventScroll: true });
    announce(body, "table:patched");
    decorate();
  }

  function decorate() {
    const waiting = document.querySelector("[data-yours]")?.dataset.yours ?? document.querySelector("[data-unread]")?.dataset.unread;
    document.title = waiting === undefined ? title : `● ${waiting || "Your move"} · ${title}`;
    for (const seat of document.querySelectorAll("[data-seat]")) seat.toggleAttribute("data-here", present.includes(seat.dataset.seat));
    const stopped = document.querySelector("[data-stops]");
    for (const part of document.querySelectorAll("#live > :not(#alerts)")) part.inert = !!stopped;
    if (stopped && !stopped.contains(document.activeElement)) { byId("drawer").close(); stopped.focus(); }
    const tab = byId("panes")?.dataset.tab;
    for (const button of document.querySelectorAll("[data-show-tab]")) button.setAttribute("aria-current", button.dataset.showTab === tab);
  }

  body.addEventListener("table:noticed", decorate);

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

  // --- The socket -----------------------------------------------------------------------------
  let socket, retry, failures = 0, heardAt;

  function connection(state) {
    body.dataset.connection = state;
    byId("connection").textContent = state === "lost" ? "Connection lost. Mending it; nothing you did is lost." : "";
  }

  function connect() {
    clearTimeout(retry);
    if (socket) { socket.onclose = socket.onmessage = null; socket.close(); }
    ahead = [];
    heardAt = Date.now();
    const query = new URLSearchParams({ page: page(), shown });
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${root}live?${query}`);
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
    socket.onclose = ({ code }) => {
      if (code === 4403) return location.reload();
      if (code === 4404) return location.assign(root);
      if (failures) connection("lost");
      retry = setTimeout(connect, Math.min(3000, 100 * 2 ** failures++));
    };
  }

  // The server speaks at least twice a minute. After a sleep or a change of network, silence is the only sign.
  setInterval(() => { if (Date.now() - heardAt > 60000) { connection("lost"); connect(); } }, 2000);

  function hear(update) {
    heardAt = Date.now();
    failures = 0;
    connection("live");
    present = update.present;
    update.settled.forEach((token) => settled.add(token));
    const passed = ahead.indexOf(update.to);
    if (passed >= 0) ahead = ahead.slice(passed + 1);
    else if (update.from && update.from !== shown && update.to !== shown) return connect();
    else {
      ahead = [];
      if (update.to !== shown) safely(update);
    }
    decorate();
  }

  function safely(update) {
    try { apply(update); } catch (fault) { shown = ""; connect(); throw fault; }
  }

  // --- Messages beside controls ---------------------------------------------------------------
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

  // --- Actions --------------------------------------------------------------------------------
  let queue = Promise.resolve();
  const csrf = () => document.cookie.match(/csrftoken=([^;]+)/)?.[1] ?? "";
  const renewCsrf = () => fetch("/csrf", { signal: AbortSignal.timeout(15000) });

  async function deliver(address, fields, submission) {
    for (let tries = 0, renewed = false; ; tries++) {
      if (!csrf()) await renewCsrf().catch(() => {});
      const from = shown, sentFor = page();
      const headers = { "X-CSRFToken": csrf(), "X-Submission": submission, "X-Page": sentFor, "X-Shown": from };
      try {
        const signal = AbortSignal.timeout(fields instanceof FormData ? 120000 : 15000);
        const response = await fetch(address, { method: "POST", body: fields, headers, signal });
        if (response.ok) return { ...(await response.json()), from: sentFor === page() && from };
        if (response.status === 403 && !renewed) { await renewCsrf(); renewed = true; continue; }
        if (response.status === 413) return { refusal: "That is too large to send." };
        if (response.status < 500) return { refusal: "That cannot be done from this seat. Reload the page." };
        if (response.status === 500 && tries > 1) return { refusal: "Something went wrong on the server, and nothing was changed." };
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
    if (answer.steps && !settled.has(submission) && answer.from === shown && answer.to !== shown) {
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

  // --- Moving about ---------------------------------------------------------------------------
  function showTab(name, opening) {
    const table = byId("panes");
    if (table && name) table.dataset.tab = name;
    if (name === "sheet" && opening) document.querySelector("[data-pane=sheet]")?.scrollTo(0, 0);
    decorate();
  }

  function browse(search, remember) {
    const params = new URLSearchParams(search);
    if (borrowed()) params.set("as", borrowed());
    history[remember ? "pushState" : "replaceState"](null, "", params.size ? `?${params}` : location.pathname);
    connect();
  }
  addEventListener("popstate", connect);

  // A bare query means the table page, which is turned to it without a reload if it is open.
  function go(address) {
    if (address[0] !== "?") location.assign(address);
    else if (!byId("panes")) location.assign(root + address);
    else { browse(address, true); showTab("sheet", true); }
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-browse]"), tab = event.target.closest("[data-show-tab], [data-opens]");
    if (link && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      link.closest("dialog")?.close();
      if (link.dataset.opens) go(link.search || "?"); else browse(link.search, true);
    }
    if (tab) showTab(tab.dataset.showTab ?? tab.dataset.opens);
  });

  let browsing;
  for (const name of ["input", "submit"]) document.addEventListener(name, (event) => {
    const form = event.target.closest("form[data-browse]");
    if (!form) return;
    event.preventDefault();
    clearTimeout(browsing);
    browsing = setTimeout(() => browse([...new FormData(form)].filter(([, value]) => value), false), 150);
  });

  document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
    if (ctx.target?.id !== "drawer-content") return;
    byId("drawer").ariaLabel = ctx.target.querySelector("h2")?.textContent ?? "Details";
    if (!byId("drawer").open) byId("drawer").showModal();
    byId("drawer").querySelector("[autofocus]")?.focus();
  });
  document.addEventListener("htmx:before:response", (event) => {
    if (event.detail.ctx.response.status < 400) return;
    event.preventDefault();
    toast("That is no longer there to open.");
  });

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

  decorate();
  connect();
})();
