import type { Context, MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";

const MAX_BODY_BYTES = 64 * 1024;
const [SELF, NONE] = [["'self'"], ["'none'"]];

/** What every request passes, in this order. */
export function guards(port: number): MiddlewareHandler[] {
  // `URL` leaves out port 80, as a browser does.
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${port}`).host);
  return [
    secureHeaders({
      contentSecurityPolicy: {
        defaultSrc: NONE,
        scriptSrc: SELF,
        styleSrc: SELF,
        // The widths of bars.
        styleSrcAttr: ["'unsafe-inline'"],
        imgSrc: SELF,
        connectSrc: SELF,
        formAction: SELF,
        baseUri: NONE,
        frameAncestors: NONE,
      },
      xFrameOptions: "DENY",
      // Under `no-referrer`, our own forms would be sent with `Origin: null`.
      referrerPolicy: "same-origin",
      strictTransportSecurity: false,
    }),
    async (c, next) => {
      c.header("Cache-Control", "no-store");
      const refusal = refusalOf(c, hosts);
      return refusal ? c.text(refusal, 403) : next();
    },
    // A browser states the length. Hono's `bodyLimit` would need the global `Request` replaced.
    async (c, next) =>
      c.req.header("Transfer-Encoding") || Number(c.req.header("Content-Length")) > MAX_BODY_BYTES
        ? c.text(`A request must state its length, of ${MAX_BODY_BYTES / 1024} kB at most.`, 413)
        : next(),
  ];
}

function refusalOf({ req }: Context, hosts: readonly string[]): string | undefined {
  // Another name that resolves to loopback would let its site read these pages.
  const host = req.header("Host")?.toLowerCase() ?? "";
  if (!hosts.includes(host)) return `This server answers only at http://${hosts[0]}/.`;

  const origin = req.header("Origin") ?? `http://${host}`;
  const site = req.header("Sec-Fetch-Site") ?? "none";
  const followsLink = req.method === "GET" && req.header("Sec-Fetch-Dest") === "document";
  const isOwn = site === "same-origin" || site === "none" || followsLink;
  return origin === `http://${host}` && isOwn
    ? undefined
    : "This server answers only its own pages.";
}
