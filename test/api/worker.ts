// The Worker that the API's tests run, with the inner parts that they spy on or call. vitest.config.ts bundles it, so a
// part that a test imported straight from src/ would be another copy.
export { createApp } from "../../src/http/app.ts";
export { callObject } from "../../src/objects/calls.ts";
export { PushSubscribers } from "../../src/objects/shared/push.ts";
export { ROUTES } from "../../src/protocol/routes/index.ts";
export * from "../../src/worker.ts";
export { default } from "../../src/worker.ts";
