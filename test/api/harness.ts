// Speaks to the Worker inside workerd, and checks every reply and socket message against the OpenAPI document.
import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { Validator } from "@cfworker/json-schema";
import { afterEach, expect, vi } from "vitest";
import { FLEET, sleep } from "../support/examples.ts";
import worker from "./worker.ts";

export const ORIGIN = "https://battleship.test";

export const document = await (await worker.fetch(new Request(`${ORIGIN}/v1/openapi.json`), env)).json();

/** The document lets replies grow. Tests close it, so that a field that it does not describe is caught. */
const closed = (schema) =>
  JSON.parse(JSON.stringify(schema), (_, node) =>
    node?.properties && !("additionalProperties" in node) ? { ...node, additionalProperties: false } : node,
  );
const validators = new Map();

export function expectToMatch(schema, value) {
  const key = JSON.stringify(schema);
  if (!validators.has(key))
    validators.set(key, new Validator(closed({ ...schema, components: document.components }), "2020-12"));
  expect(validators.get(key).validate(value).errors).toEqual([]);
}

function expectDocumented(method, path, { status, headers, body }) {
  const template = Object.keys(document.paths).find((each) =>
    new RegExp(`^${each.replace(/{\w+}/g, "[^/]+")}/?(\\?|$)`).test(path),
  );
  const operation = document.paths[template]?.[method.toLowerCase()];
  if (!operation) return method === "OPTIONS" || expectToMatch({ $ref: "#/components/schemas/Problem" }, body);
  const response = operation.responses[status];
  expect(response, `${method} ${template} does not list ${status}`).toBeDefined();
  if (status >= 400) expect(response.description).toContain(body.code);
  if (status !== 101 && status !== 204)
    expectToMatch(response.content[headers.get("content-type").split(";")[0]].schema, body);
}

/** `settings` are the operator's, for this request. */
export async function send(method, path, body, { token, key, headers, settings, cf } = {}) {
  const isRaw = typeof body === "string" || body instanceof Uint8Array || body instanceof ReadableStream;
  const request = new Request(ORIGIN + path, {
    method,
    cf,
    body: isRaw ? body : JSON.stringify(body),
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...(key && { "idempotency-key": key }), ...headers },
  });
  const response = await worker.fetch(request, settings ? { ...env, ...settings } : env);
  const bytes = response.webSocket ? new Uint8Array() : await response.bytes();
  const text = new TextDecoder().decode(bytes);
  const isJson = response.headers.get("content-type")?.includes("json");
  const { status, webSocket } = response;
  const reply = { status, webSocket, bytes, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  expectDocumented(method, path, reply);
  return reply;
}

export async function ok(request) {
  const { status, body } = await request;
  expect(status, body.detail).toBeLessThan(300);
  return body;
}

export const codeOf = async (request) => (await request).body.code ?? "ok";

/** One seat at one game. Without a token it is a spectator. */
export function seatOf({ token, invite, game }) {
  const path = `/v1/games/${game.id}`;
  const get = (route = "", options = {}) => send("GET", path + route, undefined, { token, ...options });
  const post = (route, body, key) => send("POST", path + route, body, { token, key });
  return {
    ...{ token, invite, game, path, get, post },
    fire: (at, key) => post("/shots", { at }, key),
    deploy: (fleet, key) => send("PUT", `${path}/fleet`, { fleet }, { token, key }),
    join: (body, key) => send("POST", `${path}/join`, { invite, ...body }, { key }),
    webhook: (method, body) => send(method, `${path}/webhook`, body, { token }),
    view: async () => (await ok(get())).game,
    events: async (...types) =>
      (await ok(get("?after=0"))).events.filter(({ type }) => types.length === 0 || types.includes(type)),
    spectator: () => seatOf({ game }),
    upgrade: (query = "", headers = {}, settings) =>
      send("GET", `${path}/socket${query}`, undefined, {
        settings,
        headers: {
          upgrade: "websocket",
          "sec-websocket-protocol": `battleship.v1${token ? `, bearer.${token}` : ""}`,
          ...headers,
        },
      }),
  };
}

export const create = async (body = {}) => seatOf(await ok(send("POST", "/v1/games", body)));

export async function pair(hostBody = {}, guestBody = {}) {
  const host = await create({ opponent: "human", fleet: FLEET, ...hostBody });
  return [host, seatOf(await ok(host.join({ fleet: hostBody.fleet ?? FLEET, ...guestBody })))];
}

/** An open socket whose first update, `greeting`, has been read. */
export async function listen(seat, query) {
  const { webSocket } = await seat.upgrade(query);
  const inbox = [];
  webSocket.addEventListener("message", ({ data }) => void inbox.push(data));
  const closed = new Promise((resolve) => webSocket.addEventListener("close", ({ code }) => resolve(code)));
  webSocket.accept();
  async function next() {
    while (inbox.length === 0) await sleep(2);
    const text = inbox.shift();
    if (text === "pong") return text;
    const message = JSON.parse(text);
    const schema = /lean|presence/i.test(query) ? "GameSocketMessage" : "ServerMessage";
    expectToMatch({ $ref: `#/components/schemas/${schema}` }, message);
    return message;
  }
  function ask(message) {
    webSocket.send(message.constructor === Object ? JSON.stringify(message) : message);
    return next();
  }
  return { webSocket, inbox, closed, next, ask, greeting: await next() };
}

export const roomOf = ({ game }) => env.GAMES.get(env.GAMES.idFromString(game.id));

export const inRoom = (seat, work) => runInDurableObject(roomOf(seat), (room, state) => work(state, room));

export const sql = (seat, query) => inRoom(seat, ({ storage }) => storage.sql.exec(query).toArray());

export const alarmOf = (seat) => inRoom(seat, ({ storage }) => storage.getAlarm());

/** Makes every write to a room's log fail with `message`. */
export const jam = (seat, message = "disk trouble") =>
  sql(seat, `CREATE TRIGGER jam BEFORE INSERT ON log BEGIN SELECT RAISE(ABORT, '${message}'); END`);

export const ADMIN = { token: "operator", settings: { ADMIN_KEY: "operator" } };

/** Resets the room's object, as a crash or a deploy does. */
export async function restart(seat) {
  await expect(inRoom(seat, (state) => state.abort("restart"))).rejects.toThrow("restart");
}

/** Moves the clock that the rooms read. Real alarms keep real time, so they are now late. */
export function skipAhead(ms) {
  vi.setSystemTime(Date.now() + ms);
}

/** Collects what the server logs as errors. */
export function captureErrors() {
  const lines = [];
  vi.spyOn(console, "error").mockImplementation((line) => lines.push(JSON.parse(line)));
  return lines;
}

/** Makes an object really crash on the next call of one method, before or after the method's work. */
export function crashOn(prototype, method, moment) {
  const original = prototype[method];
  const spy = vi.spyOn(prototype, method).mockImplementation(async function (...args) {
    spy.mockRestore();
    if (moment === "after") await original.apply(this, args).then(() => this.ctx.storage.sync());
    this.ctx.abort("crash");
  });
}

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});
