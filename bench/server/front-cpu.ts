// The front Worker's own time for each route, which Cloudflare's free plan holds to 10 ms. Each case has an isolate of
// its own, so its first request is cold.
import { createECDH, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Miniflare, type MiniflareOptions } from "miniflare";
import { describeWorker } from "../../scripts/miniflare-options.ts";
import { Battleship } from "../../src/client/index.ts";
import { type ListedRoute, ROUTES } from "../../src/protocol/routes/index.ts";
import { median, printTable, times } from "../figures.ts";
import { playPair } from "./bots.ts";

const BUNDLE = { type: "ESModule", path: "dist/server/worker.js" };
const ADMIN_KEY = "benchmark";
const WARM_REQUESTS = 20;
const ISOLATES_AT_ONCE = 20;
const SHOWN = 8;

/** The objects that one case's requests are about, and a loopback listener for its webhooks and notices. */
interface Scene {
  readonly game: string;
  readonly token: string;
  readonly tournament: string;
  readonly handle: string;
  readonly key: string;
  readonly listener: string;
}

interface Case {
  readonly name: string;
  request(scene: Scene): { path: string; method: string; headers?: Record<string, string>; body?: string };
}

const post = (name: string, path: string, body: object): Case => ({
  name,
  request: () => ({
    path,
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify(body),
  }),
});
const mcp = (name: string, method: string, params: object): Case =>
  post(`MCP, ${name}`, "/v1/mcp", { jsonrpc: "2.0", id: 1, method, params });

const CROWDED = { rows: 26, cols: 26, touching: false, orientation: "horizontal", ships: times(23, () => 14) };
const SHAPES = times(40, (ship) => ({ name: `Ship ${ship}`, shape: ["####", "#..#", "#...", "##.."] }));
const HARD_CASES = [
  post("Creating, with a fleet that cannot be placed", "/v1/games", { rules: CROWDED }),
  post("Creating, with 40 shaped ships", "/v1/games", {
    opponent: "none",
    rules: { rows: 26, cols: 26, ships: SHAPES },
  }),
  post("Creating, with 16 KB of fleet", "/v1/games", { fleet: times(2600, () => [0, 0]) }),
  post("A quick match, with a fleet that cannot be placed", "/v1/matches", { rules: CROWDED }),
  mcp("the list of tools", "tools/list", {}),
  mcp("a new game", "tools/call", { name: "new_game", arguments: {} }),
];

function caseOf({ method, path, auth = "viewer", body, example, status }: ListedRoute): Case {
  return {
    name: `${method} ${path}`,
    request({ game, token, tournament, handle, key, listener }) {
      const id = path.includes("/tournaments") ? tournament : game;
      const known = {
        id,
        handle,
        seat: 0,
        preset: "classic",
        day: "today",
        kind: "game",
        object: game,
        address: "192.0.2.1",
      };
      const bearer =
        auth === "operator" ? ADMIN_KEY : /seat|viewer/.test(auth) ? token : auth === "newcomer" ? "" : key;
      const keys = {
        p256dh: createECDH("prime256v1").generateKeys("base64url"),
        auth: randomBytes(16).toString("base64url"),
      };
      const fields = path.endsWith("/webhook")
        ? { url: listener, secret: `whsec_${randomBytes(32).toString("base64")}` }
        : path.endsWith("/push")
          ? { endpoint: listener, keys }
          : example;
      return {
        path: path.replace(/{(\w+)}/g, (_, name: keyof typeof known) => String(known[name] ?? "any")),
        method,
        headers: {
          ...(bearer && { authorization: `Bearer ${bearer}` }),
          ...(status === 101 && { upgrade: "websocket" }),
        },
        body: body && JSON.stringify(fields ?? {}),
      };
    },
  };
}

async function setScene(url: string, listener: string): Promise<Scene> {
  const api = new Battleship({ url });
  const handle = `bot-${randomBytes(4).toString("hex")}`;
  const { me, key } = await api.register({ handle });
  const { game, token } = await api.create({ rules: { hints: true, cheat: true } });
  const { tournament } = await me.createTournament({ name: "Benchmark" });
  return { game: game.id, token, tournament: tournament.id, handle, key, listener };
}

/** Gives each case's name, first status, and milliseconds cold and warm. */
async function measure(cases: readonly Case[], listener: string): Promise<[string, number, number, number][]> {
  const worker = {
    ...describeWorker(),
    modulesRoot: ".",
    bindings: { ADMIN_KEY, WEBHOOK_HOSTS: "127.0.0.1", BLOCKED_WORDS: "turnip, rat" },
  };
  const elsewhere = Object.entries(worker.durableObjects).map(([name, each]) => [
    name,
    { ...each, scriptName: "objects" },
  ]);
  const fronts = cases.map((_, index) => ({
    ...worker,
    name: `front-${index}`,
    routes: [`*/front-${index}`],
    durableObjects: Object.fromEntries(elsewhere),
    modules: [{ type: "ESModule", path: "bench/server/front.js" }, BUNDLE],
  }));
  const workers = [{ ...worker, name: "objects", modules: [BUNDLE] }, ...fronts];
  const miniflare = new Miniflare({ host: "127.0.0.1", cf: false, workers } as MiniflareOptions);
  try {
    const url = (await miniflare.ready).origin;
    await playPair(url);
    const rows: [string, number, number, number][] = [];
    for (const [index, { name, request }] of cases.entries()) {
      const { path, ...init } = request(await setScene(url, listener));
      const body = JSON.stringify({ url: url + path, ...init });
      const replies: { status: number; ms: number }[] = [];
      while (replies.length <= WARM_REQUESTS)
        replies.push(await (await fetch(`${url}/front-${index}`, { method: "POST", body })).json());
      const [cold, ...warm] = replies;
      rows.push([name, cold.status, cold.ms, median(warm.map(({ ms }) => ms))]);
    }
    return rows;
  } finally {
    await miniflare.dispose();
  }
}

export async function frontCpu(): Promise<void> {
  const server = createServer((request, response) => request.resume().on("end", () => response.end()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const listener = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const cases = [...ROUTES.map(caseOf), ...HARD_CASES];
  const rows = [];
  while (rows.length < cases.length)
    rows.push(...(await measure(cases.slice(rows.length, rows.length + ISOLATES_AT_ONCE), listener)));
  server.close();
  for (const [column, when] of [
    [3, "warm"],
    [2, "cold"],
  ] as const) {
    const worst = rows.toSorted((a, b) => b[column] - a[column]).slice(0, SHOWN);
    printTable(
      `The front Worker's time, for the worst of ${rows.length} cases when ${when}`,
      ["Request", "First status", "Cold, ms", "Warm, ms"],
      worst.map(([name, status, cold, warm]) => [name, status, cold.toFixed(0), warm.toFixed(0)]),
    );
  }
}
