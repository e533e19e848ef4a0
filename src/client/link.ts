/** A game named in an address's fragment, which browsers send to no server. Pages and terminals share the form. */
export interface Link {
  readonly id: string;
  readonly invite?: string;
  /** Tells the elements of one page apart. The first has none. */
  readonly slot?: string;
}

export function parseFragment(hash: string): Link | undefined {
  const fields = new URLSearchParams(hash.slice(1));
  const id = fields.get("battleship");
  return id ? { id, invite: fields.get("invite") ?? undefined, slot: fields.get("slot") ?? undefined } : undefined;
}

export function formatFragment({ id, invite, slot }: Link): string {
  return `#${new URLSearchParams({ battleship: id, ...(invite && { invite }), ...(slot && { slot }) })}`;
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
