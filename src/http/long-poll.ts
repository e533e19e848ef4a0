// A long poll waits here, in the Worker, where waiting is not billed. An open call would keep the object awake.
import { accept } from "../domain/result.ts";
import type { SocketRequest } from "../objects/shared/socket-request.ts";
import { operatorSettings } from "../platform/operator.ts";
import type { Json } from "../protocol/json.ts";
import type { CallResult } from "../protocol/problems.ts";
import { type Input, socketRequest } from "./handler.ts";

type Eventually<T> = CallResult<T> | Promise<CallResult<T>>;

/** Reads an object, first waiting for news if the query has `after` and `wait`. `listen` asks the object for a socket. */
export async function readOrWait<Reply>(
  input: Input<unknown, { readonly after?: number; readonly wait?: number }>,
  read: () => Eventually<Json<Reply>>,
  listen: (wanted: SocketRequest) => Eventually<Response>,
): Promise<CallResult<Json<Reply>>> {
  const { after, wait = 0 } = input.query;
  const seconds = Math.min(wait, operatorSettings(input.env).maxWaitSeconds);
  if (after === undefined || seconds === 0) return read();
  const answer = await listen({ ...socketRequest(input, after), isPoll: true });
  if (!answer.ok) return answer;
  const { webSocket } = answer.value;
  const reply = await (webSocket ? firstMessage(webSocket, seconds) : answer.value.text());
  return reply ? accept(reply as Json<Reply>) : read();
}

/** It is empty if time runs out, or the socket closes, before a message comes. */
async function firstMessage(socket: WebSocket, seconds: number): Promise<string> {
  let timer: number | null = null;
  const message = await new Promise<string>((resolve) => {
    timer = setTimeout(() => resolve(""), seconds * 1000);
    socket.addEventListener("message", ({ data }) => resolve(String(data)));
    socket.addEventListener("close", () => resolve(""));
    socket.addEventListener("error", () => resolve(""));
    socket.accept();
  });
  clearTimeout(timer);
  if (socket.readyState === WebSocket.OPEN) socket.close(1000);
  return message;
}
