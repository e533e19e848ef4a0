/** A game named in the page's fragment, which browsers send to no server. */
export interface Link {
  readonly id: string;
  readonly invite?: string;
}

/** `slot` tells the elements of one page apart. It is empty for the first. */
export function readLink(slot: string): Link | undefined {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const id = fragment.get("battleship");
  return id && (fragment.get("slot") ?? "") === slot ? { id, invite: fragment.get("invite") ?? undefined } : undefined;
}

export function formatLink({ id, invite }: Link, slot: string): string {
  const fragment = new URLSearchParams({ battleship: id, ...(invite && { invite }), ...(slot && { slot }) });
  return `${location.href.split("#")[0]}#${fragment}`;
}
