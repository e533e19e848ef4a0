/** `null` for text that is no URL. It stands in for `URL.parse`, which the Workers' types lack. */
export function parseUrl(text: string): URL | null {
  try {
    return new URL(text);
  } catch {
    return null;
  }
}
