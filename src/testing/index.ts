// `battleship-api/testing`, for the tests of programs that call the API. `startServer` runs the whole product as
// `battleship serve` does, behind a gateway whose clock can be moved. `workerOptions` gives the Worker to Miniflare.
export type { Settings, TestOptions } from "./settings.ts";
export { startServer, type TestServer } from "./start-server.ts";
export { type BattleshipWorkerOptions, workerOptions } from "./worker-options.ts";
