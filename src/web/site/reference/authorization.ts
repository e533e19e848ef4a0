/** The header for a token as people paste it: with the quotes and comma that it had in a reply, or with its own "Bearer". */
export function tidyAuthorization(header: string): string {
  return `Bearer ${header
    .replace(/["'`“”‘’,]/g, "")
    .replace(/^(\s*(bearer\s|token\s*:|key\s*:))+/i, "")
    .trim()}`;
}
