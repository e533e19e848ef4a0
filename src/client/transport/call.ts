import type { Routes } from "../../protocol/routes/index.ts";
import type { BodyOf, QueryOf, ReplyOf } from "../../protocol/routes/route.ts";
import { type Call, type ClientOptions, request } from "./transport.ts";

export interface RouteCall<Name extends keyof Routes> extends Omit<Call, "body"> {
  /** The values of the path's parameters, in order. */
  readonly params?: readonly (string | number)[];
  readonly query?: QueryOf<Routes[Name]>;
  readonly body?: { readonly [Field in keyof BodyOf<Routes[Name]>]?: unknown } & object;
}

/** A request to a route of the server's table, which checks its fields and gives its reply's type. */
export function call<Name extends keyof Routes>(
  client: ClientOptions,
  route: Name,
  input: RouteCall<Name> = {},
): Promise<ReplyOf<Routes[Name]>> {
  return request(client, route.split(" ")[0], pathOf(route, input), input);
}

export function pathOf<Name extends keyof Routes>(route: Name, { params = [], query }: RouteCall<Name>): string {
  const values = [...params];
  const path = route.split(" ")[1].replace(/{\w+}/g, () => encodeURIComponent(String(values.shift())));
  const given = Object.entries(query ?? {}).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `${path}?${new URLSearchParams(given as [string, string][])}` : path;
}
