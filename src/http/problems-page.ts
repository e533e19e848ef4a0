import { html, raw } from "hono/html";
import { PROBLEM_TYPES } from "../protocol/problems.ts";

export const PROBLEMS_PAGE_HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
};

const STYLE = `
:root { color-scheme: light dark; background: light-dark(#f4f7fb, #0b1622); color: light-dark(#12263a, #e4edf6) }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 44rem; margin: 2rem auto; padding: 0 1rem }
a { color: light-dark(#0b5cad, #7cc0ff) }
h2 { font-size: 1.1rem; margin: 0 } h2 small { font-weight: 400 } section p { margin: .25rem 0 0 }
section { padding: .75rem .6rem; margin: 0 -.6rem; border-radius: .5rem; scroll-margin: 30vh }
section:target { background: light-dark(#fff, #16293c); outline: 2px solid light-dark(#0b5cad, #7cc0ff) }`;

/** The page that each problem's `type` leads to. The Worker makes it, so it is there wherever the API is mounted. */
export function problemsPage(prefix: string): string {
  // The pages are never served under a prefix.
  const reference = prefix ? `${prefix}/v1/openapi.json` : "/docs";
  const entries = Object.entries(PROBLEM_TYPES).map(
    ([code, { status, title, help }]) =>
      html`<section id="${code}"><h2><a href="#${code}"><code>${code}</code></a> <small>${status} ${title}</small></h2><p>${help}</p></section>`,
  );
  return String(html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Problem types · Battleship API</title>
<style>${raw(STYLE)}</style>
<main>
<h1>Problem types</h1>
<p>Every error is <code>application/problem+json</code>. Branch on its <code>code</code>, and show its <code>detail</code>
to people. A refused request changes nothing. The <a href="${reference}">API reference</a> lists each route's problems.</p>
${entries}
</main>
</html>`);
}
