// A webhook of a seat or of a player: what is stored of it, and the delivery of its next message.
import { accept, refuse } from "../../domain/result.ts";
import { type OperatorEnv, operatorSettings } from "../../platform/operator.ts";
import { newSecret } from "../../platform/secrets.ts";
import { matchWebhookHost } from "../../platform/webhook-hosts.ts";
import { type Json, toJson } from "../../protocol/json.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { WebhookMessage, WebhookReply, WebhookRequest } from "../../protocol/wire/webhooks.ts";
import type { Delivery } from "./courier.ts";
import { postWebhook } from "./webhook-post.ts";

/** The pause after each failure in a row. One more failure ends the webhook. */
const RETRY_SECONDS = [1, 5, 30, 5 * 60, 30 * 60, 2 * 3600, 8 * 3600, 24 * 3600];

/** Each pause is shortened by up to this part of it, so that messages which failed together do not return together. */
const JITTER = 1 / 20;

const HEALTHY = { failures: 0, error: null, retryAt: 0 };

const NO_WEBHOOK: Failure = refuse("not_found", "No webhook is set here.");

/** It is stored, so its shape belongs to the storage formats of rooms and players. */
export interface Webhook extends WebhookRequest {
  /** New with each PUT. It tells a late answer to a replaced webhook apart, and makes message ids unique. */
  readonly id: string;
  /** The owner's version that the receiver last acknowledged, or `null` before the first. */
  readonly acknowledged: number | null;
  /** How many tries in a row have failed, and what went wrong with the last. */
  readonly failures: number;
  readonly error: string | null;
  /** The earliest time of the next try, or `null` once the webhook has ended. */
  readonly retryAt: number | null;
}

export interface WebhookOwner {
  readonly env: OperatorEnv;
  /** Tells the owner's webhooks apart. */
  readonly name: string;
  /** A message is due while this is above the version that was acknowledged. */
  readonly version: number;
  /** The webhook as it is stored now. */
  read(): Webhook | null | undefined;
  save(webhook: Webhook): void;
  /** What has happened since the version `after`, with the version that this brings the receiver up to. */
  message(after: number): WebhookMessage & { readonly version: number };
}

export function newWebhook(env: OperatorEnv, { url, secret }: WebhookRequest): CallResult<Webhook> {
  return checkHost(env, url) ?? accept({ url, secret, id: newSecret(), acknowledged: null, ...HEALTHY });
}

/** The same webhook for a new game, to be sent from its first event. One that has ended stays so until the next PUT. */
export function restarted(webhook: Webhook): Webhook {
  return { ...webhook, ...(webhook.retryAt !== null && HEALTHY), id: newSecret(), acknowledged: null };
}

export function webhookReply(webhook: Webhook | null | undefined): CallResult<Json<WebhookReply>> {
  if (!webhook) return NO_WEBHOOK;
  const { url, failures, error, retryAt } = webhook;
  const status = retryAt === null ? "ended" : failures > 0 ? "failing" : "active";
  return accept(toJson<WebhookReply>({ webhook: { url, status, error } }));
}

/** The delivery of the webhook's next message, or none if it has nothing to send. */
export function webhookDeliveries(owner: WebhookOwner): Delivery[] {
  const webhook = owner.read();
  if (!webhook || webhook.retryAt === null || owner.version <= (webhook.acknowledged ?? -1)) return [];
  const attempt = async (): Promise<void> => {
    const after = webhook.acknowledged ?? 0;
    const { version, ...message } = owner.message(after);
    const outcome = await sendWebhook(owner.env, webhook, `msg_${webhook.id}_${after}_${version}`, message);
    const next = outcome.ok ? { ...webhook, acknowledged: version, ...HEALTHY } : afterFailure(webhook, outcome);
    if (owner.read()?.id === webhook.id) owner.save(next);
  };
  return [{ name: owner.name, notBefore: webhook.retryAt, attempt }];
}

/** One try. The host is checked again, since the operator may have struck it off after the PUT. */
export async function sendWebhook(
  env: OperatorEnv,
  webhook: WebhookRequest,
  id: string,
  message: WebhookMessage,
): Promise<CallResult<null>> {
  return checkHost(env, webhook.url) ?? postWebhook(webhook, id, message);
}

/** The webhook after a try has failed: with the time of its next try, or ended. */
export function afterFailure(webhook: Webhook, { code, detail, retryAfter = 0 }: Failure): Webhook {
  const seconds = code === "not_found" ? undefined : RETRY_SECONDS.at(webhook.failures);
  const pause = seconds === undefined ? null : Math.max(seconds * (1 - JITTER * Math.random()), retryAfter);
  const retryAt = pause === null ? null : Date.now() + Math.round(pause * 1000);
  return { ...webhook, failures: webhook.failures + 1, error: detail, retryAt };
}

function checkHost(env: OperatorEnv, address: string): Failure | null {
  const { webhookHosts } = operatorSettings(env);
  const url = new URL(address);
  if (matchWebhookHost(url, webhookHosts)) return null;
  const why =
    webhookHosts.length === 0
      ? "This server sends no webhooks, since its operator has listed no hosts in WEBHOOK_HOSTS."
      : `This server's WEBHOOK_HOSTS does not allow ${url.origin}. A host that is not listed exactly needs https on port 443, and a name that fits a listed pattern.`;
  return refuse("not_allowed", why, "url");
}
