import { accept, refuse } from "../../domain/result.ts";
import { callDirectory, callPlayer, callShards } from "../../objects/calls.ts";
import type { EntryKind } from "../../objects/directory/rpc.ts";
import type { Env } from "../../objects/env.ts";
import { forgetPolicy } from "../../objects/policy.ts";
import { ADDRESSES_SHOWN, addUp, DAYS_SHOWN } from "../../objects/usage-totals.ts";
import { parseAddress } from "../../platform/addresses.ts";
import { type Json, toJson } from "../../protocol/json.ts";
import { USUAL_PAGE } from "../../protocol/limits.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { ADMIN_ROUTES } from "../../protocol/routes/admin.ts";
import type { ListQuery } from "../../protocol/wire/admin.ts";
import type { Handlers, Input } from "../handler.ts";
import { mergePages } from "../merge-pages.ts";
import { settingsReport } from "../settings-report.ts";

export const adminHandlers: Handlers<typeof ADMIN_ROUTES> = {
  listGames: ({ env, query }) => list(env, "game", query),

  listPlayers: ({ env, query }) => list(env, "player", query),

  listTournaments: ({ env, query }) => list(env, "tournament", query),

  async readUsage({ env }) {
    const shards = await callShards(env, (shard) => shard.usage());
    if (!shards.ok) return shards;
    const days = addUp(shards.value.flatMap((shard) => shard.days));
    const addresses = shards.value.flatMap((shard) => shard.addresses).sort((a, b) => b.games - a.games);
    return accept(toJson({ days: days.slice(0, DAYS_SHOWN), addresses: addresses.slice(0, ADDRESSES_SHOWN) }));
  },

  readSettings: ({ env }) => accept(toJson(settingsReport(env))),

  async listBans({ env }) {
    const players = await callShards(env, (shard) => shard.bannedPlayers());
    if (!players.ok) return players;
    const policy = await callDirectory(env, "policy", (directory) => directory.readPolicy());
    if (!policy.ok) return policy;
    return accept(toJson({ players: players.value.flat().sort(), addresses: policy.value.bannedAddresses }));
  },

  banPlayer: ({ env, params }) => callPlayer(env, params.handle, "repeatable", (player) => player.setBanned(true)),

  unbanPlayer: ({ env, params }) => callPlayer(env, params.handle, "repeatable", (player) => player.setBanned(false)),

  banAddress: (input) => setAddressBanned(input, true),

  unbanAddress: (input) => setAddressBanned(input, false),

  putOperatorWebhook: ({ env, body }) => callDirectory(env, "webhook", (webhook) => webhook.putWebhook(body)),

  readOperatorWebhook: ({ env }) => callDirectory(env, "webhook", (webhook) => webhook.readWebhook()),

  deleteOperatorWebhook: ({ env }) => callDirectory(env, "webhook", (webhook) => webhook.deleteWebhook()),
};

async function list<Reply>(
  env: Env,
  kind: EntryKind,
  { q = "", limit = USUAL_PAGE, before }: ListQuery,
): Promise<CallResult<Json<Reply>>> {
  const pages = await callShards(env, (shard) => shard.search(kind, q, limit, before));
  if (!pages.ok) return pages;
  const { items, next } = mergePages(pages.value, "newest first", limit);
  return accept(toJson({ [`${kind}s`]: items, next } as Reply));
}

async function setAddressBanned(
  { env, params }: Input<{ readonly address: string }>,
  isBanned: boolean,
): Promise<CallResult<null>> {
  const address = parseAddress(params.address);
  if (address === null)
    return refuse("invalid_request", "The address must be like 203.0.113.9, 2001:db8:1:2::/64 or worker:example.com.");
  const changed = await callDirectory(env, "policy", (directory) => directory.setAddressBanned(address, isBanned));
  forgetPolicy(env);
  return changed;
}
