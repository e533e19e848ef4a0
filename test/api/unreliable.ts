import { vi } from "vitest";
import { sleep } from "../support/examples.ts";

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
