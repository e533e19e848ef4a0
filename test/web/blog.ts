import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll } from "vitest";
import { open } from "./browser.ts";

/** Somebody else's site, on a second origin, whose policy allows servers on loopback and nothing else. */
export async function useBlog(url) {
  const pages = new Map();
  const site = createServer((request, response) => {
    const policy = `default-src 'none'; script-src ${url}; connect-src http://127.0.0.1:* ws://127.0.0.1:*`;
    response.writeHead(200, { "content-type": "text/html; charset=utf-8", "content-security-policy": policy });
    const head = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>A blog</title>`;
    const html = pages.get(request.url.split("?")[0]) ?? "";
    response.end(`${head}<main><h1>A blog</h1><script type="module" src="${url}/embed.js"></script>${html}</main>`);
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  afterAll(() => site.close());

  const publish = (html, path = `/${pages.size}`) => {
    pages.set(path, html);
    return `http://127.0.0.1:${site.address().port}${path}`;
  };
  return { publish, embed: (html, device) => open(publish(html), device) };
}

export const element = (attributes = "") => `<battleship-game ${attributes}></battleship-game>`;
