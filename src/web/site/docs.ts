declare const SwaggerUIBundle: (options: object) => void;

const dark = matchMedia("(prefers-color-scheme: dark)");
const followScheme = (): boolean => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();

// Without `validatorUrl: null` the viewer would send this server's address to an online validator.
SwaggerUIBundle({
  url: "/v1/openapi.json",
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  validatorUrl: null,
});

export {};
