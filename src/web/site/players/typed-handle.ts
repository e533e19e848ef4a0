/** A handle as people type it or put it in a link: with spaces around it, an `@` before it, or that `@` escaped. */
export function readHandle(text: string): string {
  return text
    .normalize("NFKC")
    .replaceAll("%20", " ")
    .trim()
    .replace(/^(@|%40)/, "");
}
