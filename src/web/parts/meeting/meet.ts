// The two ways into a game with another person: a quick match, and an invite.
import type { BattleshipError, GameView, MatchRequest } from "../../../client/index.ts";
import { newIdempotencyKey } from "../../../client/transport/transport.ts";
import { type Attributes, requestOf } from "../../element/attributes.ts";
import { NAME, remember, savedSeat, savedSeats, saveSeat } from "../../element/seat-storage.ts";
import type { Server } from "../../element/server.ts";
import type { Stage } from "../../element/stage.ts";
import { phraseOf, trouble } from "../../element/trouble.ts";

/** A quick match that is still being asked for must be called off before the next, or one would meet oneself. */
let lastSearch: Promise<GameView> | undefined;

function matchRequestOf(attributes: Attributes): MatchRequest {
  const { preset, name, rules, fleet, rated } = requestOf(attributes);
  return { preset, name, rules, fleet, rated, pool: attributes.match || undefined };
}

export async function offerMatch(stage: Stage, signal: AbortSignal): Promise<void> {
  const request = matchRequestOf(stage.attributes);
  await stage.askServer();
  if (!stage.mayCreate) throw trouble("error.createKey", {}, "unauthorized");
  // Without this check the server makes the same one, only after the click.
  const check = await import("./check-match.ts").catch(() => {});
  check?.checkMatch(request);
  if (!signal.aborted) stage.match = request;
}

export async function search(
  stage: Stage,
  signal: AbortSignal,
  request = matchRequestOf(stage.attributes),
): Promise<void> {
  const { server } = stage;
  const ask = async (): Promise<GameView> => {
    for (const { id, isSearch, over } of savedSeats(server.shelf)) if (isSearch && !over) await callOff(server, id);
    const game = await server.keep(server.seating.match(request), {
      isSearch: true,
      search: request,
      fleet: request.fleet,
    });
    if (signal.aborted) await callOff(server, game.id);
    return game;
  };
  lastSearch = Promise.resolve(lastSearch).then(ask, ask);
  return stage.enter(await lastSearch, signal);
}

/** The server refuses this, at no cost, if somebody has come meanwhile. */
async function callOff({ shelf, game }: Server, id: string): Promise<void> {
  const over = await game(id, savedSeat(shelf, id).token)
    .cancel()
    .then(
      () => true,
      () => false,
    );
  saveSeat(shelf, id, { isSearch: false, over });
}

/** The game is watched while the offer stands, so that Join goes as soon as the seat is taken or the game called off. */
export async function offerInvite(stage: Stage, game: GameView, invite: string, signal: AbortSignal): Promise<void> {
  const { id } = game;
  let joining: Promise<unknown> | undefined;
  const accept = (name: string): void => {
    if (name) remember(NAME, name);
    joining = join(stage, id, invite, name.trim() || undefined).then(
      (joined) => signal.aborted || stage.run((next) => stage.enter(joined, next)),
      (error) => {
        // A refusal leaves the offer open, so that a bad name can be changed.
        if (!signal.aborted) stage.error = phraseOf(error);
        stage.host.changed();
      },
    );
  };
  signal.throwIfAborted();
  stage.offer = { game, join: accept };
  stage.host.changed();
  stage.host.emit("invite", { game });
  for await (const update of stage.server.game(id).follow({ signal })) if (update.game.status !== "waiting") break;
  await joining;
  if (!signal.aborted) stage.run((next) => stage.open({ id, invite }, next));
}

/** The idempotency key is stored first, so that a join whose reply was lost can be sent again as the same one. */
export async function join(
  { server, attributes }: Stage,
  id: string,
  invite: string,
  name?: string,
): Promise<GameView> {
  const { shelf, seating } = server;
  const { joining = { key: newIdempotencyKey(), name } } = savedSeat(shelf, id);
  const fleet = /^\s*random\s*$/i.test(attributes.fleet ?? "") ? "random" : "later";
  saveSeat(shelf, id, { joining });
  try {
    const taking = seating.join(id, { invite, name: joining.name, fleet }, { idempotencyKey: joining.key });
    return await server.keep(taking, { fleet, joining: undefined });
  } catch (error) {
    const { status } = error as BattleshipError;
    if (status >= 400 && status < 500) saveSeat(shelf, id, { joining: undefined });
    throw error;
  }
}
