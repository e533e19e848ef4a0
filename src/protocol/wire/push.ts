// The shapes of turn notices. It holds types alone.

/** Where one browser takes its notices. A browser's `PushSubscription` gives this as JSON. */
export interface PushRequest {
  readonly endpoint: string;
  readonly keys: { readonly p256dh: string; readonly auth: string };
}

/** A browser that has asked for notices. It is stored, so its shape belongs to the formats of rooms and players. */
export interface PushDevice extends PushRequest {
  /** The server's own address, by which a push service knows whom to complain to. */
  readonly contact: string;
}

/** What a Web Push message holds once it is decrypted. */
export interface TurnNotice {
  readonly type: "turn" | "finished" | "challenge";
  /** The game's id. */
  readonly game: string;
  /** The other side's name. */
  readonly opponent: string;
}

export interface PushReplies {
  PushKeyReply: { readonly key: string };
}
