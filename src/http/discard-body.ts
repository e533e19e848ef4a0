const MAX_DISCARDED_BYTES = 1024 * 1024;
const MAX_DISCARDING_MS = 250;

/**
 * A local runtime drops a connection whose body went unread, and with it the client's next request.
 * So a refused body is drained, unless that would hold up the refusal.
 */
export async function discardBody({ body, headers }: Request): Promise<void> {
  if (!body || Number(headers.get("Content-Length")) > MAX_DISCARDED_BYTES) return;
  await Promise.race([body.pipeTo(new WritableStream()).catch(() => {}), scheduler.wait(MAX_DISCARDING_MS)]);
}
