// Swagger UI's markup has faults for screen readers and keyboards, which it offers no setting to mend.

/** For each selector, the attributes to set, or with `null` to remove. */
const MENDS: Readonly<Record<string, Readonly<Record<string, string | null>>>> = {
  ".information-container": { role: "region", "aria-label": "About" },
  ".scheme-container": { role: "region", "aria-label": "Server and keys" },
  "section.models": { "aria-label": "Schemas" },
  "h3.opblock-tag, .models > h4, .modal-ux-header h3": { "aria-level": "2" },
  ".opblock h4, .modal-ux h4": { "aria-level": "3" },
  ".opblock h5, .modal-ux h6": { "aria-level": "4" },
  ".opblock-summary-control a": { href: null },
  ".body-param__text": { "aria-label": "Request body" },
  "select#servers": { "aria-label": "Server" },
  ".examples-select select": { "aria-label": "Example" },
  ".close-modal": { "aria-label": "Close" },
  ".modal-btn": { "aria-label": null },
  ".highlight-code pre, pre.curl": { tabindex: "0" },
};

export function mendViewer(viewer: Element): void {
  let dialog: Element | null = null;
  const mend = (): void => {
    for (const [selector, attributes] of Object.entries(MENDS)) {
      for (const element of viewer.querySelectorAll(selector)) {
        for (const [name, value] of Object.entries(attributes)) {
          if (value === null) element.removeAttribute(name);
          else element.setAttribute(name, value);
        }
      }
    }
    // Every field of the Authorize dialog asks for the focus, so the last gets it. Most people want the first.
    const opened = viewer.querySelector(".dialog-ux");
    if (opened !== dialog) opened?.querySelector("input")?.focus();
    dialog = opened;
  };
  new MutationObserver(mend).observe(viewer, { childList: true, subtree: true });
}
