// Starts an HTTPS listener on loopback and `battleship serve`, sets a webhook for each host name that it is given, and
// prints what became of each. It is a program, so that a test can run all of it inside a network of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import { Battleship } from "../../dist/lib/client-node.js";

const [data, key, certificate, port, ...hosts] = process.argv.slice(2);
const delivered = new Set();
const listener = createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (request, reply) => {
  delivered.add(request.headers.host.split(":")[0]);
  reply.end();
});
await once(listener.listen(Number(port), "127.0.0.1"), "listening");

const server = spawn(process.execPath, ["dist/lib/cli.js", "serve", "--port", "0", "--data", data], {
  stdio: ["ignore", "pipe", "inherit"],
});
process.on("exit", () => server.kill()).on("SIGTERM", () => process.exit(1));
const [banner] = await once(server.stdout, "data");
const api = new Battleship({ url: /http:\S+/.exec(banner)[0] });

async function outcomeFor(host) {
  const webhook = api.webhook((await api.create()).seat);
  const url = `https://${host}:${listener.address().port}/private-path`;
  await webhook.set({ url, secret: `whsec_${"A".repeat(32)}` });
  for (; !delivered.has(host); await sleep(20))
    if ((await webhook.read()).webhook.status === "failing") return "failing";
  return "delivered";
}

console.log(JSON.stringify(await Promise.all(hosts.map((host) => outcomeFor(host).catch(({ code }) => code)))));
process.exit(0);
