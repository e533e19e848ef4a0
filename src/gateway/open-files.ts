// Each object that is awake holds three files open, and the runtime dies if it runs out. So new games are held back first.
import { refuse } from "../domain/result.ts";
import { discardBody } from "../http/discard-body.ts";
import { problemOf } from "../protocol/problems.ts";
import type { GatewayEnv } from "./env.ts";
import type { GatewayOptions } from "./options.ts";

const MAKES_AN_OBJECT = /^\/v1\/(games|matches|players|tournaments|games\/\w+\/rematch)\/?$/;
const FILES_PER_OBJECT = 3;
/** The rest is kept for connections, and for games that wake. */
const SHARE_FOR_NEW_GAMES = 0.6;
/** With this many, memory runs out first, and counting them is slow. */
const AMPLE_FILES = 60_000;
const COUNT_LASTS_MS = 250;
/** An idle object is put to sleep after this long. */
const RETRY_SECONDS = 10;
const WARN_EVERY_MS = 60_000;

let estimate = 0;
let underWay = 0;
let countedAt = 0;
let warnedAt = 0;

export async function withFilesToSpare(
  request: Request,
  env: GatewayEnv,
  options: GatewayOptions,
  serve: () => Promise<Response>,
): Promise<Response> {
  const { fileLimit = AMPLE_FILES, publicUrl } = options;
  const { pathname, origin } = new URL(request.url);
  if (fileLimit >= AMPLE_FILES || request.method !== "POST" || !MAKES_AN_OBJECT.test(pathname)) return serve();

  if (Date.now() > countedAt + COUNT_LASTS_MS) {
    countedAt = Date.now();
    const open: unknown[] = await (await env.OPEN_FILES.fetch("http://files/")).json();
    estimate = open.length + underWay * FILES_PER_OBJECT;
  }
  if (estimate < fileLimit * SHARE_FOR_NEW_GAMES) {
    estimate += FILES_PER_OBJECT;
    underWay++;
    return serve().finally(() => underWay--);
  }

  const detail = `The server is near its limit of ${fileLimit} open files, so new games must wait. Its operator can raise that with ulimit -n, or LimitNOFILE under systemd.`;
  if (Date.now() > warnedAt + WARN_EVERY_MS) {
    warnedAt = Date.now();
    console.error(JSON.stringify({ level: "warning", message: detail }));
  }
  await discardBody(request);
  const problem = problemOf({ ...refuse("unavailable", detail), retryAfter: RETRY_SECONDS }, publicUrl ?? origin);
  const headers = {
    "Content-Type": "application/problem+json",
    "Retry-After": String(RETRY_SECONDS),
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Retry-After",
  };
  return new Response(JSON.stringify(problem), { status: problem.status, headers });
}
