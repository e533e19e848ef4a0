import { env } from "cloudflare:workers";
import { AsyncLocalStorage } from "node:async_hooks";
import { onTestFinished, vi } from "vitest";
import { sleep } from "../support/examples.ts";
import { GameRoom, Ladder, Lobby, Player, Puzzle, Tournament } from "./worker.ts";

/**
 * Stands between objects like a bad network. For each call of the given `[class, method]`s, `fate` says what befalls it.
 * A drop and a lost reply really reset the receiver. A late call lands after its caller has been told that it failed.
 */
export function disturb(methods, fate) {
  const counts = { pass: 0, drop: 0, "lost reply": 0, repeat: 0, slow: 0, late: 0 };
  const held = [];
  const spies = methods.map(([{ prototype }, method]) => {
    const original = prototype[method];
    return vi.spyOn(prototype, method).mockImplementation(async function (...args) {
      const chosen = fate();
      counts[chosen]++;
      if (chosen === "slow") await sleep(30);
      if (chosen === "late") {
        held.push({ id: this.ctx.id.toString(), deliver: (receiver) => original.apply(receiver, args) });
        return { ok: false, code: "unavailable", detail: "Held up." };
      }
      if (chosen === "drop") this.ctx.abort("crash");
      const answer = await original.apply(this, args);
      if (chosen === "lost reply") await this.ctx.storage.sync().then(() => this.ctx.abort("crash"));
      // What was held up for this object arrives now, behind newer calls.
      for (const call of held.filter(({ id }) => id === this.ctx.id.toString())) {
        held.splice(held.indexOf(call), 1);
        await call.deliver(this);
      }
      return chosen === "repeat" ? original.apply(this, args) : answer;
    });
  });
  function stop() {
    for (const spy of spies) spy.mockRestore();
  }
  return { counts, stop };
}

/**
 * Counts how deep the chains of calls get, which Cloudflare limits and the local runtime does not. The Worker and an
 * alarm are at depth 1. As on Cloudflare, an object's calls go one deeper than the last request that it received,
 * whichever request they are made for.
 */
export function countDepth() {
  const caller = new AsyncLocalStorage();
  const chains = new Map();
  const methods = new Set();
  const seen = { deepest: [] };
  function enter(object, chain, work) {
    const id = object.ctx.id.toString();
    chains.set(id, chain);
    if (chain.length > seen.deepest.length) seen.deepest = chain;
    return caller.run(id, work);
  }
  for (const [name, { prototype }] of Object.entries({ GameRoom, Lobby, Player, Ladder, Tournament, Puzzle })) {
    const { alarm } = prototype;
    for (const method of Object.getOwnPropertyNames(prototype))
      if (!["constructor", "fetch", "alarm", "callInChain"].includes(method)) methods.add(method);
    prototype.callInChain = function (chain, method, args) {
      return enter(this, [...chain, `${name}.${method}`], () => this[method](...args));
    };
    onTestFinished(() => void delete prototype.callInChain);
    if (alarm)
      vi.spyOn(prototype, "alarm").mockImplementation(function () {
        return enter(this, [`${name}.alarm`], () => alarm.call(this));
      });
  }
  const namespace = Object.getPrototypeOf(env.GAMES);
  for (const getter of ["get", "getByName"]) {
    const getStub = namespace[getter];
    vi.spyOn(namespace, getter).mockImplementation(function (...address) {
      const stub = getStub.apply(this, address);
      const counted =
        (method) =>
        (...args) =>
          stub.callInChain(chains.get(caller.getStore()) ?? ["Worker"], method, args);
      const plain = (key) => (key === "fetch" ? stub.fetch.bind(stub) : stub[key]);
      return new Proxy(stub, { get: (_, key) => (methods.has(key) ? counted(key) : plain(key)) });
    });
  }
  return seen;
}
