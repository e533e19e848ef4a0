import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { afterAll } from "vitest";
import { open } from "./browser.ts";

/** Somebody else's site, on a second origin, whose policy allows servers on loopback and nothing else. */
export async function useBlog(url) {
  const pages = new Map();
  const site = createServer((request, response) => {
    const path = request.url.split("?")[0];
    // The package's own files stand for what a bundler would make of them.
    if (/^\/lib\/[\w-]+\.js$/.test(path))
      return response.writeHead(200, { "content-type": "text/javascript" }).end(readFileSync(`dist${path}`));
    const policy = `default-src 'none'; script-src 'self' ${url}; connect-src http://127.0.0.1:* ws://127.0.0.1:*`;
    response.writeHead(200, { "content-type": "text/html; charset=utf-8", "content-security-policy": policy });
    response.end(pages.get(path) ?? "");
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  afterAll(() => site.close());

  const publish = (html, path = `/${pages.size}`, { isBundled = false } = {}) => {
    const head = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>A blog</title>`;
    const script = `<script type="module" src="${isBundled ? "/lib/element.js" : `${url}/embed.js`}"></script>`;
    pages.set(path, path.endsWith(".json") ? html : `${head}<main><h1>A blog</h1>${script}${html}</main>`);
    return `http://127.0.0.1:${site.address().port}${path}`;
  };
  return { publish, embed: (html, device) => open(publish(html), device) };
}

export const element = (attributes = "") => `<battleship-game ${attributes}></battleship-game>`;
