// A load generator that does as little as it can, since it shares the machine with the server.
import { once } from "node:events";
import { Agent, request } from "node:http";
import { WebSocket } from "ws";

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

/** A socket that counts its messages. */
export class Line {
  readonly socket: WebSocket;
  /** Not counting the greeting. */
  received = -1;
  last = "";
  #check = (): void => {};

  private constructor(url: string, token?: string) {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    this.socket = new WebSocket(url.replace("http", "ws"), { headers, perMessageDeflate: false });
    this.socket.on("message", (data) => {
      this.received++;
      this.last = String(data);
      this.#check();
    });
  }

  static async open(url: string, token?: string): Promise<Line> {
    const line = new Line(url, token);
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
