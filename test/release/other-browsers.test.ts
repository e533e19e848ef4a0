// Playwright drives only its own builds of Firefox and WebKit. So the page plays by itself, and reports back.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { useFolder } from "../support/folder.ts";
import { useServer } from "../support/server.ts";

const url = await useServer();
const home = useFolder();

/** Runs in the page. It clicks whatever is at the middle of a control, so a broken layout fails too. */
async function playWholeGame() {
  const element = document.querySelector("battleship-game");
  await customElements.whenDefined("battleship-game");
  const root = element.shadowRoot;
  const until = async (find) => {
    for (let tries = 0; tries < 1500 && !find(); tries++) await new Promise((resolve) => setTimeout(resolve, 10));
    if (!find())
      throw new Error(`Waited in vain for ${find}, with ${root.querySelector("[part=status]")?.textContent}`);
    return find();
  };
  const click = (control) => {
    control.scrollIntoView({ block: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    root.elementFromPoint(x + width / 2, y + height / 2).click();
  };
  const says = (words) => root.textContent.includes(words);
  const cell = (at) => root.querySelector(`[aria-label^="Enemy waters"] [aria-label^="${at},"], [aria-label="${at}"]`);
  let [shots, end] = [0, undefined];
  element.addEventListener("battleship-shot", ({ detail }) => (shots += detail.seat === 0));
  element.addEventListener("battleship-end", ({ detail }) => (end = detail));

  const ready = await until(() => [...root.querySelectorAll("button")].find((each) => each.textContent === "Ready"));
  await new Promise((resolve) => setTimeout(resolve, 600));
  click(ready);
  await until(() => says("Your turn"));
  await new Promise((resolve) => setTimeout(resolve, 600));
  for (let nth = 0; !end; nth++) {
    await until(() => end || says("Your turn"));
    if (!end) click(cell(`${"ABCDEFGHIJ"[nth % 10]}${Math.floor(nth / 10) + 1}`));
    await until(() => end || shots > nth);
  }
  await until(() => says("Fair play:"));
  return { reason: end.reason, shots, agent: navigator.userAgent };
}

const PAGE = `<!doctype html><script type="module" src="${url}/embed.js"></script>
<battleship-game level="easy"></battleship-game>
<script type="module">
const report = (outcome) => fetch("/", { method: "POST", body: JSON.stringify(outcome) });
addEventListener("error", ({ message }) => report({ error: message }));
(${playWholeGame})().then(report, (error) => report({ error: String(error) }));
</script>`;

const miniBrowser = () =>
  readdirSync("/usr/lib")
    .map((folder) => `/usr/lib/${folder}/webkit2gtk-4.1/MiniBrowser`)
    .find(existsSync);

test.each([
  ["Firefox", /Firefox/, () => ["firefox-esr", "--headless", "--profile", home]],
  ["WebKit", /Version\/[\d.]+ Safari/, () => ["xvfb-run", "-a", miniBrowser()]],
])("a whole game in %s", { timeout: 180_000 }, async (_, agent, command) => {
  const site = createServer(async (request, response) => {
    if (request.url !== "/") return response.writeHead(404).end();
    if (request.method === "POST") site.emit("report", JSON.parse(await text(request)));
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(PAGE);
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${site.address().port}/`;
  const [program, ...args] = command();
  const browser = spawn(program, [...args, address], {
    detached: true,
    stdio: "ignore",
    // As a proxy the site refuses everything, which keeps Firefox from calling home. WebKit's sandbox cannot start in a container.
    env: {
      ...process.env,
      HOME: home,
      https_proxy: address,
      http_proxy: address,
      no_proxy: "127.0.0.1",
      WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: "1",
    },
  });
  onTestFinished(() => {
    process.kill(-browser.pid);
    site.close().closeAllConnections();
  });
  const [outcome] = await once(site, "report");
  expect(outcome, outcome.error).toEqual({
    reason: "sunk",
    shots: expect.any(Number),
    agent: expect.stringMatching(agent),
  });
  expect(outcome.shots).toBeGreaterThanOrEqual(17);
});
