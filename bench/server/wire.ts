import { once } from "node:events";
import { Agent, request } from "node:http";
import { WebSocket } from "ws";
import type { GameEvent, GameView } from "../../src/client/index.ts";
import { foldLean, type NextFields } from "../../src/domain/game/lean.ts";

const agent = new Agent({ keepAlive: true, timeout: 4000 });

export function post(url: string, body: string, headers: Record<string, string> = {}): Promise<number> {
  return new Promise((resolve, reject) => {
    request(url, { method: "POST", agent, headers }, (reply) =>
      reply.resume().on("end", () => resolve(reply.statusCode ?? 0)),
    )
      .on("error", reject)
      .end(body);
  });
}

/** What the benchmarks read of a message. The floor's have none of it. */
interface Heard {
  readonly type?: string;
  readonly game?: GameView;
  readonly next?: NextFields;
  readonly events?: readonly GameEvent[];
}

/** A socket that counts its messages. Like our page, it offers compression, parses every message and folds lean ones. */
export class Line {
  readonly socket: WebSocket;
  /** Not counting the greeting. */
  received = -1;
  last: Heard = {};
  bytesRead = (): number => 0;
  #check = (): void => {};

  private constructor(url: string, token: string | undefined, compression: boolean) {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    this.socket = new WebSocket(url.replace("http", "ws"), {
      headers,
      perMessageDeflate: compression && { threshold: 0 },
    });
    this.socket.on("upgrade", ({ socket }) => {
      this.bytesRead = (): number => socket.bytesRead;
    });
    this.socket.on("message", (data) => {
      this.received++;
      const message = JSON.parse(String(data));
      if (message.next && this.last.game) message.game = foldLean(this.last.game, message.events, message.next);
      this.last = message;
      this.#check();
    });
  }

  static async open(url: string, token?: string, compression = true): Promise<Line> {
    const line = new Line(url, token, compression);
    await once(line.socket, "message");
    return line;
  }

  hears(count: number): Promise<void> {
    return new Promise((resolve) => {
      this.#check = (): void => {
        if (this.received >= count) resolve();
      };
      this.#check();
    });
  }
}
