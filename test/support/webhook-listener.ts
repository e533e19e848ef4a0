// A real receiver of webhooks for the tests that run inside workerd, where a test cannot listen on a port itself.
// Each path is one receiver. A POST is a message, which it answers as its query's `answers` say, and then with 200.
// A GET lists its messages, and a DELETE answers those that are hanging. `test/api/receiver.ts` is the tests' end.
import { once } from "node:events";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";

export default async function listen(project) {
  const receivers = new Map();
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    if (!receivers.has(pathname)) receivers.set(pathname, { messages: [], hanging: [] });
    const { messages, hanging } = receivers.get(pathname);
    if (request.method === "GET") return response.end(JSON.stringify(messages));
    if (request.method === "DELETE") {
      const status = await json(request);
      for (const waiting of hanging.splice(0)) waiting.writeHead(status).end();
      return response.end();
    }
    // A room that crashes while it sends leaves half a request.
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const answer = searchParams.get("answers")?.split(",")[messages.length] || "200";
    messages.push({ url: request.url, headers: request.headers, body, answer });
    if (answer === "hang") hanging.push(response);
    else if (answer === "drop") response.destroy();
    else if (answer === "twice")
      request.socket.end("HTTP/1.1 200 OK\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".repeat(2));
    else {
      const [status, pause] = answer.split(" after ");
      const headers = { location: `${pathname}-elsewhere`, ...(pause && { "retry-after": pause }) };
      response.writeHead(Number(status), "PRIVATE", headers).end("PRIVATE");
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  project.provide("webhookOrigin", `http://127.0.0.1:${server.address().port}`);
  return () => {
    server.close();
    server.closeAllConnections();
  };
}
