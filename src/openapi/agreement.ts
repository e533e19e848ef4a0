// The wire types are written by hand, so that a client needs no schema library, and the schemas beside them carry the
// descriptions. These types make the compiler refuse a field or a case that only one of the two has.
import type * as z from "zod";

/** A type without the differences that JSON does not show: `readonly`, a tuple's length, and a field that is `never` there. */
type AsJson<T> = T extends readonly (infer Item)[]
  ? AsJson<Item>[]
  : T extends object
    ? {
        -readonly [Field in keyof Required<T> as [Required<T>[Field]] extends [never] ? never : Field]: AsJson<
          T[Field & keyof T]
        >;
      }
    : T;

type IsSame<A, B> = [A, B] extends [B, A] ? true : false;

/**
 * What a table of schemas must satisfy in order to describe a table of wire types exactly. The error names the one that differs.
 * @example SCHEMAS satisfies Describing<Replies, typeof SCHEMAS>;
 */
export type Describing<Wire, Schemas> = {
  readonly [Name in keyof Wire]: IsSame<
    AsJson<Wire[Name]>,
    AsJson<z.output<Schemas[Name & keyof Schemas]>>
  > extends true
    ? unknown
    : "This schema and its wire type differ.";
};

/** The same for requests, by their fields' names alone, since a schema reads more spellings of a value than a type shows. */
export type Reading<Wire, Schemas> = {
  readonly [Name in keyof Wire]: IsSame<keyof Wire[Name], keyof z.output<Schemas[Name & keyof Schemas]>> extends true
    ? unknown
    : "This schema and its wire type have different fields.";
};
