import { readFileSync } from "node:fs";

/** The one code block of a page that is in `language` and holds `marker`. */
export function codeBlock(page, language, marker) {
  const blocks = [...readFileSync(page, "utf8").matchAll(/^```(\w+)\n([\s\S]*?)^```/gm)];
  const found = blocks.filter(([, name, code]) => name === language && code.includes(marker));
  if (found.length !== 1) throw new Error(`${page} has ${found.length} ${language} blocks with ${marker}.`);
  return found[0][2];
}
