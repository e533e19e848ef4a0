/** The Durable Objects region nearest to a caller, from what Cloudflare knows of their address. */
export function regionOf({ cf }: Request): DurableObjectLocationHint | undefined {
  const longitude = Number(cf?.longitude);
  switch (cf?.continent) {
    case "NA":
      return longitude < -100 ? "wnam" : "enam";
    case "SA":
      return "sam";
    case "EU":
      return longitude > 15 ? "eeur" : "weur";
    case "AF":
      return "afr";
    case "AS":
      return longitude < 63 ? "me" : "apac";
    case "OC":
      return "oc";
    default:
      return undefined;
  }
}
