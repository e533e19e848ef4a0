// Compiled against the types that openapi-typescript makes from the document, and then run.
import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

const api = createClient<paths>({ baseUrl: String(new URL(import.meta.url).searchParams.get("url")) });
const request: components["schemas"]["CreateRequest"] = {
  preset: "duel",
  first: 0,
  name: null,
  fleet: ["#.#.#", ".....", ".....", ".....", "....."],
};
const { data: seat } = await api.POST("/v1/games", { body: request });
if (!seat) throw new Error("No game was made.");

const path = { id: seat.game.id };
const headers = { Authorization: `Bearer ${seat.token}` };
await api.POST("/v1/games/{id}/shots", { params: { path }, headers, body: { at: "B2" } });
const { data } = await api.GET("/v1/games/{id}", { params: { path, query: { after: 0 } } });
// The discriminator narrows an event, and a reason may be one that is not known yet.
const [first] = data?.events.flatMap((event) => (event.type === "shot" ? [event.at] : [])) ?? [];
console.log(first, data?.game.reason === "scuttled");

// @ts-expect-error: there is no such level.
request.level = "nice";
