import type { Report } from "../../domain/board/report.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import type { BotRequest, PreviousGame, Refused } from "../protocol.ts";

/** Writes one bot's requests as compact JSON. The rules and the earlier shots are the same each time, so their text is kept. */
export class RequestWriter {
  #rules: Rules | undefined;
  #rulesText = "";
  /** A game's list of shots only ever grows. */
  #shots: readonly Report[] = [];
  #written = 0;
  #shotsText = "";

  lineOf(request: BotRequest, previous: PreviousGame | null, refused?: Refused): string {
    if (request.type === "place") return JSON.stringify({ ...request, previous, refused });
    const { rules, opponent, count, grid, shots, afloat } = request;
    if (rules !== this.#rules) [this.#rules, this.#rulesText] = [rules, JSON.stringify(rules)];
    if (shots !== this.#shots) [this.#shots, this.#written, this.#shotsText] = [shots, 0, ""];
    for (; this.#written < shots.length; this.#written++) {
      this.#shotsText += (this.#written > 0 ? "," : "") + JSON.stringify(shots[this.#written]);
    }
    const middle = JSON.stringify({ opponent, count, grid }).slice(1, -1);
    return `{"type":"fire","rules":${this.#rulesText},${middle},"shots":[${this.#shotsText}],${JSON.stringify({ afloat, refused }).slice(1)}`;
  }
}
