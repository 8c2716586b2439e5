// The socket, which only listens, and mends itself.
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

connect();
