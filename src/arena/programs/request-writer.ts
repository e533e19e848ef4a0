import type { Report } from "../../domain/board/report.ts";
import type { BotRequest, FireRequest, PreviousGame, Refused } from "../protocol.ts";

/**
 * Writes one bot's requests, each as a line of compact JSON. Little changes from one shot to the next, and the bot waits
 * while its request is written, so the bytes of all the rest are kept.
 */
export class RequestWriter {
  /** A game's list of shots only ever grows, so another list means another game. */
  #shots: readonly Report[] | undefined;
  #shotsWritten = 0;
  #shotsBytes = Buffer.alloc(0);
  #start = Buffer.alloc(0);
  #afloat: FireRequest["afloat"] | undefined;
  #end = Buffer.alloc(0);

  lineOf(request: BotRequest, previous: PreviousGame | null, refused?: Refused): Buffer {
    if (request.type === "place") return Buffer.from(`${JSON.stringify({ ...request, previous, refused })}\n`);
    if (refused) return Buffer.from(`${JSON.stringify({ ...request, refused })}\n`);
    const { type, rules, opponent, count, grid, shots, afloat } = request;
    if (shots !== this.#shots) {
      [this.#shots, this.#shotsWritten, this.#shotsBytes] = [shots, 0, Buffer.alloc(0)];
      this.#start = Buffer.from(JSON.stringify({ type, rules, opponent }).slice(0, -1));
    }
    if (afloat.length !== this.#afloat?.length || afloat.some((ship, index) => ship !== this.#afloat?.[index]))
      [this.#afloat, this.#end] = [afloat, Buffer.from(`],"afloat":${JSON.stringify(afloat)}}\n`)];
    // None of a grid's marks needs escaping.
    const middle = `,"count":${count},"grid":["${grid.join('","')}"],"shots":[`;
    let newShots = "";
    for (; this.#shotsWritten < shots.length; this.#shotsWritten++)
      newShots += (this.#shotsWritten > 0 ? "," : "") + JSON.stringify(shots[this.#shotsWritten]);

    const shotsAt = this.#start.length + middle.length;
    const endAt = shotsAt + this.#shotsBytes.length + Buffer.byteLength(newShots);
    const line = Buffer.allocUnsafe(endAt + this.#end.length);
    line.set(this.#start);
    line.write(middle, this.#start.length, "latin1");
    line.set(this.#shotsBytes, shotsAt);
    line.write(newShots, shotsAt + this.#shotsBytes.length);
    line.set(this.#end, endAt);
    this.#shotsBytes = line.subarray(shotsAt, endAt);
    return line;
  }
}
