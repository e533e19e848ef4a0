import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { Miniflare } from "miniflare";
import { expect, onTestFinished, test, vi } from "vitest";
import { Battleship } from "../../src/client/index.ts";
import { startServer, workerOptions } from "../../src/testing/index.ts";
import { launch } from "../support/command.ts";
import { useFolder } from "../support/folder.ts";
import { useTestServer } from "../support/server.ts";

const [server, other] = await Promise.all([useTestServer({ RETENTION_DAYS: 1 }), useTestServer()]);
const until = (check) => vi.waitFor(check, { timeout: 20_000 });
const clocked = { rules: { turnSeconds: 600 } };

test("advance adds up, and moves only its own server", async () => {
  const [{ seat, game }, bystander] = await Promise.all([server.api.create(clocked), other.api.create(clocked)]);
  await server.advance(500);
  expect((await seat.read()).game.status).toBe("playing");
  await server.advance(101);
  expect(await seat.read({ after: game.version })).toMatchObject({
    game: { reason: "timeout" },
    events: [{ type: "finished", time: game.deadline }],
  });
  expect((await bystander.seat.read()).game.status).toBe("playing");
});

test("an alarm that advance makes due rings with no request to its game", async () => {
  const { me } = await server.api.register({ handle: "Ada" });
  await me.create({ rated: true });
  await server.advance(61);
  await until(async () => expect((await me.results()).results).toMatchObject([{ reason: "timeout" }]));
});

test("an alarm that advance brings near rings when its time comes", async () => {
  const { me } = await server.api.register({ handle: "Bob" });
  await me.create(clocked);
  await server.advance(599.5);
  await until(async () => expect((await me.results()).results).toMatchObject([{ reason: "timeout" }]));
});

test("a jump just after a webhook's message counts from that message's failure", async () => {
  let messages = 0;
  const receiver = createServer((_, reply) => {
    messages++;
    setTimeout(() => reply.writeHead(500).end(), 100);
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void receiver.close().closeAllConnections());
  const url = `http://127.0.0.1:${receiver.address().port}`;
  const webhook = server.api.webhook((await server.api.create()).seat);
  await webhook.set({ url, secret: `whsec_${"A".repeat(32)}` });
  for (const [failures, pause] of [1, 5, 30, 300, 0].entries()) {
    await until(() => expect(messages).toBe(failures + 1));
    await server.advance(pause);
  }
  await webhook.delete();
});

test("advance reaches a game's expiry", async () => {
  const { seat } = await server.api.create();
  await server.advance(86_401);
  await until(() => expect(seat.read()).rejects.toMatchObject({ code: "not_found" }));
});

test.each([-1, Number.NaN, Number.POSITIVE_INFINITY, "60", undefined])("advance refuses %s", async (seconds) => {
  await expect(other.advance(seconds)).rejects.toThrow("advance takes from 0");
});

test("a setting that is unknown or cannot be read is named before anything starts", async () => {
  await expect(startServer({ settings: { ADMINKEY: "x" } })).rejects.toThrow(/"ADMINKEY".*ADMIN_KEY/);
  expect(() => workerOptions({ settings: { RETENTION_DAYS: "a month" } })).toThrow("RETENTION_DAYS");
});

for (const [ending, code] of [
  ["closing twice", "await server.close(); await server.close();"],
  ["forgetting to close", ""],
  ["a kill", "process.kill(process.pid, 'SIGKILL');"],
]) {
  const folder = useFolder();
  test(`${ending} leaves no process and no file`, async () => {
    const program = `import { writeSync } from "node:fs";
      import { startServer } from "${pathToFileURL("dist/lib/testing.js")}";
      const server = await startServer();
      await server.api.create();
      writeSync(1, server.url);
      ${code}`;
    const env = { ...process.env, TMPDIR: folder, CREATE_KEY: "not a setting of this server" };
    const { out, err } = await launch(process.execPath, ["--input-type=module", "-e", program], { env }).finish();
    expect([out, err]).toEqual([expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+$/), ""]);
    await until(() => expect(fetch(out)).rejects.toThrow());
    await until(() => expect(readdirSync(folder)).toEqual([]));
  });
}

test("workerOptions binds beside another Worker, with its settings and a clock that can be moved", async () => {
  const own = {
    modules: true,
    script: "export default { fetch: (request, env) => env.API.fetch(request) }",
    serviceBindings: { API: "battleship" },
  };
  const workers = [own, workerOptions({ settings: { ADMIN_KEY: "secret" } })];
  const miniflare = new Miniflare({ host: "127.0.0.1", cf: false, workers });
  onTestFinished(() => miniflare.dispose());
  const url = (await miniflare.ready).origin;
  const api = new Battleship({ url });
  await api.register({ handle: "Ada" });
  await api.operator("secret").deletePlayer("Ada");
  const { me } = await api.register({ handle: "Bob" });
  await me.create({ rated: true });
  const advance = async (body) => (await fetch(`${url}/testing/advance`, { method: "POST", body })).status;
  expect([await advance("soon"), await advance("-1"), await advance("61")]).toEqual([422, 422, 204]);
  // Nothing asks the room, so only its alarm can have ended the game.
  await expect
    .poll(async () => (await me.results()).results, { timeout: 10_000 })
    .toMatchObject([{ reason: "timeout" }]);
});

test("the server's own client has its create key", async () => {
  const server = await startServer({ settings: { CREATE_KEY: "door" } });
  onTestFinished(server.close);
  expect((await server.api.create()).game.status).toBe("playing");
});
