/** A game named in an address's fragment, which browsers send to no server. Pages and terminals share the form. */
export interface Link {
  readonly id: string;
  readonly invite?: string;
  /** Tells the elements of one page apart. The first has none. */
  readonly slot?: string;
  /** Where the replay of a finished game is to open. Past its last shot is its end. */
  readonly shot?: number;
}

export function parseFragment(hash: string): Link | undefined {
  const fields = new URLSearchParams(hash.slice(1));
  const id = fields.get("battleship");
  const field = (name: string): string | undefined => fields.get(name) ?? undefined;
  const shot = field("shot");
  return id
    ? {
        id,
        invite: field("invite"),
        slot: field("slot"),
        shot: shot ? (shot === "end" ? Infinity : Number(shot) || 0) : undefined,
      }
    : undefined;
}

export function formatFragment({ id, invite, slot, shot }: Link): string {
  const step = shot !== undefined && { shot: shot === Infinity ? "end" : `${shot}` };
  return `#${new URLSearchParams({ battleship: id, ...(invite && { invite }), ...(slot && { slot }), ...step })}`;
}

export function parseTournamentFragment(hash: string): Link | undefined {
  const fields = new URLSearchParams(hash.slice(1));
  const id = fields.get("id");
  return id ? { id, invite: fields.get("invite") || undefined } : undefined;
}

/** From the server's root. */
export function tournamentPath({ id, invite }: Link): string {
  return `/tournament#${new URLSearchParams({ id, ...(invite && { invite }) })}`;
}
