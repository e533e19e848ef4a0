// Keeps what spectators read of finished games in the data centre's cache, so that a link which many follow wakes its
// room once a minute. A game has too many pictures to remove one by one, so each is stored under a stamp that the cache
// holds for that game, and removing the stamp removes them all. Other data centres cannot be reached from here: they
// forget within that minute.
import { accept } from "../domain/result.ts";
import type { Cacheable, Drawing } from "../objects/game/rpc.ts";
import type { CallResult } from "../protocol/problems.ts";
import { baseOf } from "./exchange.ts";
import type { Input } from "./handler.ts";

const SECONDS = 60;
const KEPT = { headers: { "Cache-Control": `max-age=${SECONDS}` } };

type GameInput = Input<{ readonly id: string }>;
type Read<Content> = () => Promise<CallResult<Cacheable<Content>>> | CallResult<Cacheable<Content>>;

/** `name` tells a game's replies apart. A seat may see more than a spectator, so it is always answered by the room. */
export async function readThroughCache<Content extends Drawing>(
  input: GameInput,
  name: string,
  read: Read<Content>,
): Promise<CallResult<Content>> {
  const isPublic = input.token === undefined;
  const stamp = isPublic ? await stampOf(input) : undefined;
  const kept = stamp && (await useCache((cache) => cache.match(`${keyOf(input)}/${stamp}/${name}`)));
  // A response that is made from text is given a type, and one that is made from bytes is not.
  if (kept) return accept((await (kept.headers.has("Content-Type") ? kept.text() : kept.bytes())) as Content);
  const fresh = await read();
  if (!fresh.ok) return fresh;
  const { content, isSettled } = fresh.value;
  if (isPublic && isSettled)
    await useCache(async (cache) => {
      const until = stamp ?? String(Date.now() + SECONDS * 1000);
      if (!stamp) await cache.put(keyOf(input), new Response(until, KEPT));
      await cache.put(`${keyOf(input)}/${until}/${name}`, new Response(content, KEPT));
    });
  return accept(content);
}

/** For after a request that may have changed or deleted a finished game. */
export async function thenForget<T>(input: GameInput, request: Promise<T> | T): Promise<T> {
  const answer = await request;
  await useCache((cache) => cache.delete(keyOf(input)));
  return answer;
}

/** The stamp is the time at which it runs out. The cache has a clock of its own, which the testing kit does not move. */
async function stampOf(input: GameInput): Promise<string | undefined> {
  const stamp = await useCache(async (cache) => (await cache.match(keyOf(input)))?.text());
  return Number(stamp) > Date.now() ? stamp : undefined;
}

function keyOf(input: GameInput): string {
  return `${baseOf(input)}/v1/games/${encodeURIComponent(input.params.id.toLowerCase())}`;
}

/** `battleship serve` has no cache, and one that fails only means that the room is asked. */
async function useCache<T>(work: (cache: Cache) => Promise<T>): Promise<T | undefined> {
  try {
    return await work(await caches.open("battleship"));
  } catch {
    return undefined;
  }
}
