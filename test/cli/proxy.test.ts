import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect, createServer as createListener } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { Battleship } from "../../src/client/index.ts";
import { battleship } from "../support/command.ts";
import { useServer } from "../support/server.ts";

const url = await useServer();
const { port } = new URL(url);

async function listen(server, host) {
  await once(server.listen(0, host), "listening");
  onTestFinished(() => void server.close());
  return `${host}:${server.address().port}`;
}

function joinToServer(socket) {
  const upstream = connect(port, "127.0.0.1").on("error", () => socket.destroy());
  socket
    .on("error", () => upstream.destroy())
    .pipe(upstream)
    .pipe(socket);
}

/** The server at a loopback address that the command does not take for its own computer's. */
async function elsewhere() {
  const remote = { direct: 0 };
  const door = createListener((socket) => {
    remote.direct++;
    joinToServer(socket);
  });
  return Object.assign(remote, { host: await listen(door, "127.0.0.2") });
}

/** A proxy that passes whatever it is asked for to the test's server, or refuses every tunnel. */
async function startProxy({ tunnels = true } = {}) {
  const seen = [];
  const server = createServer((asked, reply) => {
    seen.push(`${asked.method} ${asked.url} ${asked.headers["proxy-authorization"]}`);
    const { pathname, search } = new URL(asked.url);
    const passed = request(url + pathname + search, { method: asked.method, headers: asked.headers }, (answer) =>
      answer.pipe(reply.writeHead(answer.statusCode, answer.headers)),
    );
    asked.pipe(passed.on("error", () => reply.destroy()));
  }).on("connect", (asked, socket) => {
    seen.push(`CONNECT ${asked.url}`);
    if (!tunnels) return socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    return joinToServer(socket);
  });
  return { seen, host: await listen(server, "127.0.0.1") };
}

const UNSET = { http_proxy: "", https_proxy: "", no_proxy: "", HTTP_PROXY: "", HTTPS_PROXY: "", NO_PROXY: "" };
const play = (env, ...args) => battleship(["play", "--name", "Ada", "--random", ...args], { ...UNSET, ...env });

test.each([
  ["opens tunnels", true],
  ["opens none, so that long polls stand in", false],
])("a game is played through HTTP_PROXY, where the proxy %s", async (_, tunnels) => {
  const [remote, proxy] = [await elsewhere(), await startProxy({ tunnels })];
  const host = play({ HTTP_PROXY: `ada:p%40ss@${proxy.host}` }, "--opponent", "friend", "--url", remote.host);
  const [, id, invite] = await host.says(/battleship=(\w+)&invite=(\w+)/);
  await expect.poll(() => proxy.seen, { timeout: 20_000 }).toContain(`CONNECT ${remote.host}`);
  const { seat } = await new Battleship({ url }).join(id, { invite, name: "Bo" });
  await host.says(/your shot/);
  await seat.concede();
  expect([await host.ended, host.err, remote.direct]).toEqual([0, "", 0]);
  expect(proxy.seen).toContain(`POST http://${remote.host}/v1/games Basic ${btoa("ada:p@ss")}`);
  if (tunnels) expect(proxy.seen.join()).not.toContain("wait=25");
});

test("an https server is asked for through HTTPS_PROXY, and a refusal names the proxy but not its password", async () => {
  const [remote, proxy] = [await elsewhere(), await startProxy({ tunnels: false })];
  const { code, err } = await play(
    { https_proxy: `http://ada:secret@${proxy.host}` },
    "--url",
    `https://${remote.host}`,
  ).finish();
  expect([code, proxy.seen[0], remote.direct]).toEqual([1, `CONNECT ${remote.host}`, 0]);
  expect(err).toMatch(/A proxy is set in HTTPS_PROXY.*403.*NO_PROXY/);
  expect(err).not.toContain("secret");
});

test("the private server, and a server in NO_PROXY, are reached directly", async () => {
  const [remote, proxy] = [await elsewhere(), await startProxy()];
  const env = { HTTP_PROXY: `http://${proxy.host}`, NO_PROXY: "example.org, 127.0.0.2" };
  const runs = await Promise.all([play(env).finish("concede\n"), play(env, "--url", remote.host).finish("concede\n")]);
  for (const run of runs) expect(run).toMatchObject({ code: 0, err: "", out: expect.stringContaining("You conceded") });
  expect(proxy.seen).toEqual([]);
});

test("a proxy of another kind is ignored, with a warning", async () => {
  const proxy = await startProxy();
  const { code, err } = await play({ HTTP_PROXY: `socks5://${proxy.host}` }, "--url", url).finish("concede\n");
  expect([code, err]).toEqual([0, expect.stringContaining("HTTP_PROXY is ignored")]);
});

test.each([
  ["an older server", 200, '{"version": "0.3.0"}', /^battleship: \S+ runs release 0\.3 and .*@0\.3\.\n$/],
  ["a spent allowance", 429, "error code: 1027", /^battleship: .*daily Cloudflare allowance.*00:00 UTC\.\n$/],
])("%s is told in one line", async (_, status, body, line) => {
  const server = createServer((_, reply) => reply.writeHead(status, { "cf-ray": "1" }).end(body));
  const { code, err } = await play({}, "--url", await listen(server, "127.0.0.1")).finish();
  expect([code, err]).toEqual([1, expect.stringMatching(line)]);
});
