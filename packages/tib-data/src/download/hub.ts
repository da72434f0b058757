import { datasetInfo, listFiles } from "@huggingface/hub";
import {
  isTransientStatus,
  proxyFor,
  proxyOptions,
  proxyRefusal,
  requestedWaitMs,
} from "@plumbline/io";
import { Agent, EnvHttpProxyAgent, fetch, type Response } from "undici";
import * as z from "zod";
import { HubError } from "./retry.js";

const SILENCE_MS = 60_000;
const LOG_IN = "set HF_TOKEN or run `hf auth login`";
const GATED = `the repository is gated; accept its terms on the Hub, and ${LOG_IN}`;
const BAD_TOKEN = `the token is wrong, has expired or may not read this repository; ${LOG_IN}`;
const ADVICE = new Map([
  ["RepoNotFound", `no such repository; if it is private, ${LOG_IN}`],
  ["RevisionNotFound", "no such revision"],
  ["EntryNotFound", "no such file"],
  ["GatedRepo", GATED],
]);

const Commit = z.string().regex(/^[0-9a-f]{40}$/);
const RemoteFile = z.object({
  path: z.string(),
  size: z.int().min(0),
  /** The git blob's SHA-1. */
  oid: Commit,
  /** For a large file, whose blob is only a pointer: the SHA-256 of the content. */
  lfs: z.object({ oid: z.string().regex(/^[0-9a-f]{64}$/) }).nullish(),
});

export type RemoteFile = z.infer<typeof RemoteFile>;
export type HubAccess = { endpoint: string; token?: string; signal?: AbortSignal };

export type Hub = {
  commitOf(revision: string): Promise<string>;
  filesAt(commit: string): Promise<RemoteFile[]>;
  /** The reply is 206 if the first `offset` bytes were skipped, and 200 if they are sent again. */
  open(commit: string, path: string, offset: number): Promise<Response>;
  close(): Promise<void>;
};

/** One dataset repository. The Hub's client pins and lists; it can neither resume nor verify. */
export function connectHub(repository: string, { endpoint, token, signal }: HubAccess): Hub {
  const hubUrl = endpoint.replace(/\/+$/, "");
  const timeouts = { headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS };
  // For each origin, since a mirror on this machine may redirect to one that needs the proxy.
  const dispatcher = new Agent({
    factory: (origin) =>
      new EnvHttpProxyAgent({ ...timeouts, ...proxyOptions(new URL(origin), process.env) }),
  });

  async function get(url: string, headers: Record<string, string> = {}): Promise<Response> {
    // `fetch` drops the token on a redirect to another origin; a `Link` may point to one too.
    const isHub = new URL(url).origin === new URL(hubUrl).origin;
    const credentials = token && isHub ? { authorization: `Bearer ${token}` } : undefined;
    const response = await fetch(url, {
      headers: { ...headers, ...credentials },
      dispatcher,
      signal,
    }).catch((error: unknown) => {
      const byProxy = proxyRefusal(error, new URL(url), process.env);
      throw byProxy ? new HubError(byProxy.reason, { transient: byProxy.isTransient }) : error;
    });
    if (response.ok) return response;
    await response.body?.cancel();
    throw refusal(response, credentials !== undefined);
  }
  const access = {
    hubUrl,
    fetch: ((url: string) => get(url)) as unknown as typeof globalThis.fetch,
  };

  return {
    async commitOf(revision) {
      const query = { ...access, name: repository, revision };
      return expect(Commit, (await datasetInfo({ ...query, additionalFields: ["sha"] })).sha);
    },
    async filesAt(revision) {
      const repo = { type: "dataset", name: repository } as const;
      const files: RemoteFile[] = [];
      for await (const entry of listFiles({ ...access, repo, revision, recursive: true })) {
        // The Hub hides the checksums from those who may not have the files.
        if (entry.lfs?.oid?.startsWith("*")) throw new HubError(GATED);
        if (entry.type === "file") files.push(expect(RemoteFile, entry));
      }
      return files;
    },
    open(commit, path, offset) {
      const encoded = path.split("/").map(encodeURIComponent).join("/");
      return get(`${hubUrl}/datasets/${repository}/resolve/${commit}/${encoded}`, {
        "accept-encoding": "identity",
        ...(offset > 0 && { range: `bytes=${offset}-` }),
      });
    },
    close: () => dispatcher.destroy(),
  };
}

function expect<T>(schema: z.ZodType<T>, reply: unknown): T {
  const { data, error } = schema.safeParse(reply);
  if (error) throw new HubError(`the reply is not a Hub's: ${z.prettifyError(error)}`);
  return data;
}

function refusal({ status, headers, url }: Response, hadToken: boolean): HubError {
  const code = headers.get("x-error-code");
  const unauthorized = hadToken ? BAD_TOKEN : ADVICE.get("RepoNotFound");
  const advice = ADVICE.get(code ?? "") ?? (status === 401 ? unauthorized : undefined);
  // Without a tunnel, a proxy's refusal looks like the server's own.
  const proxy = !code && url.startsWith("http:") && proxyFor(new URL(url), process.env);
  const speaker = proxy ? `the Hub or the proxy ${proxy}` : "the Hub";
  return new HubError(`${speaker} answered ${status}${advice ? `: ${advice}` : ""}`, {
    transient: isTransientStatus(status),
    waitMs: requestedWaitMs({ status, headers: Object.fromEntries(headers) }),
  });
}
