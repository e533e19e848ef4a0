import { once } from "node:events";
import { connect, createServer } from "node:net";
import { afterAll } from "vitest";
import { startServer } from "../../src/testing/index.ts";

/** The testing kit's server, for one test file. */
export async function useTestServer(settings = {}) {
  const server = await startServer({ settings });
  afterAll(server.close);
  return server;
}

/** The address of such a server. */
export async function useServer(settings = {}) {
  return (await useTestServer(settings)).url;
}

/** A real network path to a server, which a test can cut, and which can lose replies. */
export async function relayTo(url) {
  const sockets = new Set();
  const relay = { down: false, repliesToLose: 0, blocksSockets: false };
  const server = createServer((client) => {
    if (relay.down) return client.destroy();
    const upstream = connect(Number(new URL(url).port), "127.0.0.1");
    for (const [socket, other] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(socket);
      socket.on("error", () => {}).on("close", () => sockets.delete(socket) && other.destroy());
    }
    client.on("data", (data) =>
      relay.blocksSockets && /upgrade: websocket/i.test(data) ? client.destroy() : upstream.write(data),
    );
    upstream.on("data", (data) => (relay.repliesToLose-- > 0 ? client.destroy() : client.write(data)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    relay.down = true;
    for (const socket of sockets) socket.destroy();
  };
  const close = () => {
    cut();
    server.close();
  };
  return Object.assign(relay, { url: `http://127.0.0.1:${server.address().port}`, cut, close });
}
