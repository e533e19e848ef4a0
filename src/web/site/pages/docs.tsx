import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { showPage } from "../page.tsx";
import { mendViewer } from "../reference/accessibility.ts";
import { tidyAuthorization } from "../reference/authorization.ts";
import { problemLinkPlugin } from "../reference/problem-link.ts";

interface Viewer {
  readonly authSelectors: { authorized(): { toJS(): object } };
  readonly authActions: { authorize(schemes: object): void };
}

declare const SwaggerUIBundle: (options: object) => Viewer;

/** Tokens last as long as the tab, so that Back does not lose them and a shared computer does not keep them. */
const TOKENS = "battleship docs tokens";

function showViewer(): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const followScheme = (): boolean => document.documentElement.classList.toggle("dark-mode", dark.matches);
  dark.addEventListener("change", followScheme);
  followScheme();

  mendViewer(document.body);
  const viewer = SwaggerUIBundle({
    url: "/v1/openapi.json",
    dom_id: "#reference",
    plugins: [problemLinkPlugin],
    deepLinking: true,
    tryItOutEnabled: true,
    // The schemas are many, and drawing them all at once keeps the page busy for seconds.
    defaultModelsExpandDepth: 0,
    // Its colours are too faint to read.
    syntaxHighlight: false,
    // Or the viewer would send this server's address to an online validator.
    validatorUrl: null,
    requestInterceptor(request: { headers: Record<string, string> }) {
      const { Authorization } = request.headers;
      if (Authorization) request.headers.Authorization = tidyAuthorization(Authorization);
      return request;
    },
    onComplete() {
      withStorage(() => viewer.authActions.authorize(JSON.parse(sessionStorage[TOKENS] ?? "{}")));
      addEventListener("pagehide", () =>
        withStorage(() => sessionStorage.setItem(TOKENS, JSON.stringify(viewer.authSelectors.authorized().toJS()))),
      );
    },
  });
}

function withStorage(work: () => void): void {
  try {
    work();
  } catch {
    // Storage is off, so tokens last as long as the page.
  }
}

function Docs(): VNode {
  useEffect(showViewer, []);
  return <div id="reference" lang="en" dir="ltr" />;
}

showPage(Docs, "div");
