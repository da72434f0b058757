import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder, writeFiles } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { crashFinding, ticketData } from "../tickets.fixtures.js";
import { agentEnvironment } from "./environment.js";
import { mergeSubmissions } from "./merge.js";
import { runAgent } from "./run.js";
import { splitCommand } from "./split-command.js";

const ABSTAIN = `printf '{"task_id": "%s", "findings": [], "abstention_reason": "none"}' "$id"`;

/** Runs shell code as the agent, with the task's id in `$id` and a scratch folder in `$dir`. */
async function setUp(script = ABSTAIN) {
  const data = await ticketData();
  const dir = tempFolder({ "draft.json": { findings: [crashFinding()] } });
  const command = ["sh", "-c", `id=$(tee "$dir/input" | cut -d'"' -f6); ${script}`];
  const run = (options = {}) =>
    runAgent(data, {
      command,
      env: { PATH: process.env.PATH, dir },
      track: "task_only",
      timeoutSeconds: 30,
      concurrency: 1,
      output: join(dir, "out"),
      ...options,
    });
  return { data, dir, run, read: (name: string) => readFileSync(join(dir, name), "utf8") };
}

describe("running an agent", () => {
  test("a partial run grows into a full run, and other settings need a fresh folder", async () => {
    const { run, read, data } = await setUp();
    expect(await run({ limit: 1 })).toMatchObject({ completed: 1, reused: 0 });
    expect(JSON.parse(read("input"))).toMatchObject({
      task: data.tasks[0],
      learning_directory: null,
      corpus: { path: join(data.path, data.tasks[0].corpus_path), n_documents: 40 },
    });
    expect(await run()).toMatchObject({ completed: 2, reused: 1, failed: 0 });
    await run({ taskId: "two" });
    expect(JSON.parse(read("out/run.json"))).toMatchObject({ limit: null, task_id: null });
    await expect(run({ timeoutSeconds: 5 })).rejects.toThrow(
      "timeout_seconds: is 30, but this run has 5",
    );
  });

  test("what a failing agent printed is kept, and the run goes on", async () => {
    const { run, read, dir } = await setUp(
      `echo thinking >&2; case $id in one) printf '"\\377"';; two) exit 3;; *) ${ABSTAIN};; esac`,
    );
    expect((await run()).attempts).toMatchObject([
      { status: "failed", error: "[J1] is not UTF-8 text" },
      { status: "failed", error: "the agent exited with code 3" },
      { status: "valid" },
    ]);
    expect(read("out/logs/two.stderr.txt")).toBe("thinking\n");
    expect([...readFileSync(join(dir, "out/logs/one.stdout.txt"))]).toEqual([0x22, 0xff, 0x22]);
    expect(readdirSync(join(dir, "out"))).toEqual(["logs", "run.json", "three.json"]);
  });

  test("a mistyped command does not use up the folder", async () => {
    const { run } = await setUp();
    expect((await run({ command: ["no-such-agent"] })).attempts[0].error).toMatch(
      "could not start",
    );
    expect(await run()).toMatchObject({ completed: 3 });
  });

  test("a timeout ends the agent's children too", async () => {
    const { run, read } = await setUp('sleep 60 & echo $! > "$dir/child"; wait');
    const { attempts } = await run({ limit: 1, timeoutSeconds: 1 });
    expect(attempts[0].error).toBe("the agent did not finish within 1 s");
    const stat = `/proc/${read("child").trim()}/stat`;
    await expect.poll(() => !existsSync(stat) || / Z /.test(readFileSync(stat, "utf8"))).toBe(true);
  });

  test("a flood of output is cut off", async () => {
    const { run } = await setUp("yes");
    expect((await run({ limit: 1 })).attempts[0].error).toMatch("printed more than");
  });

  test("agents overlap, and are reported in task order", async () => {
    const { run } = await setUp(
      `[ $id = one ] && until [ -e "$dir/out/three.json" ]; do sleep 0.05; done; ${ABSTAIN}`,
    );
    const order: string[] = [];
    await run({ concurrency: 2, onAttempt: (one) => order.push(`${one.task_id} ${one.status}`) });
    expect(order).toEqual(["one valid", "two valid", "three valid"]);
  });

  test("drafts are completed on request", async () => {
    const { run, read } = await setUp('cat "$dir/draft.json"');
    expect(await run({ limit: 1 })).toMatchObject({ failed: 1 });
    expect(await run({ limit: 1, complete: true })).toMatchObject({ completed: 1 });
    expect(read("out/one.json")).toContain('"group0_rate_known": 0.1');
  });

  test("an invalid earlier submission stops the run before any agent starts", async () => {
    const { run, dir } = await setUp();
    writeFiles(dir, { "out/three.json": "{}" });
    await expect(run()).rejects.toThrow("holds invalid submissions");
    expect(existsSync(join(dir, "input"))).toBe(false);
  });
});

describe("merging shards", () => {
  async function sharded() {
    const setting = await setUp(`[ $id = two ] || ${ABSTAIN}`);
    const at = (name: string) => join(setting.dir, name);
    const shard = (name: string, index: number, options = {}) =>
      setting.run({ output: at(name), shard: { index, count: 2 }, ...options });
    const merge = (...names: string[]) => mergeSubmissions(setting.data, names.map(at), at("all"));
    await shard("a", 1);
    await shard("b", 2);
    return { ...setting, at, shard, merge };
  }

  test("gives the files of the unsharded run", async () => {
    const { run, read, at, merge } = await sharded();
    await run();
    expect(await merge("b", "a")).toEqual({ shards: 2, submissions: 2, failed: 1 });
    const names = (name: string) => readdirSync(at(name), { recursive: true }).sort();
    expect(names("all")).toEqual(names("out"));
    for (const name of names("out").filter((one) => one !== "logs")) {
      expect(read(`all/${name}`), name).toBe(read(`out/${name}`));
    }
  });

  test("refuses missing, repeated, mismatched and unfinished shards", async () => {
    const { at, shard, merge } = await sharded();
    await shard("slow", 2, { timeoutSeconds: 9 });
    const stop = new AbortController();
    await shard("cut", 2, { signal: stop.signal, onProgress: () => stop.abort() }).catch(() => {});
    await expect(merge("a")).rejects.toThrow("missing: 2/2");
    await expect(merge("a", "a", "b")).rejects.toThrow("is shard 1/2, and so is");
    await expect(merge("a", "slow")).rejects.toThrow("timeout_seconds: is 9");
    await expect(merge("a", "cut")).rejects.toThrow('stopped before "two"');
    expect(existsSync(at("all"))).toBe(false);
  });
});

test("secrets are withheld under any name", () => {
  const key = "sk-0123456789abcdef";
  const env = {
    JUDGE_API_KEY: key,
    COPY: `Bearer ${key}`,
    MINE: "k",
    JUDGE_AUDIT_SEED: "s",
    HF_TOKEN: "",
    PATH: "/ks",
  };
  expect(agentEnvironment(env, ["MINE"]).env).toEqual({ PATH: "/ks" });
});

test("a command is split by quoting alone", () => {
  expect(splitCommand(` py 'a b'"c\\"\\d" "" e\\ f $HOME |`)).toEqual([
    "py",
    'a bc"\\d',
    "",
    "e f",
    "$HOME",
    "|",
  ]);
  expect(() => splitCommand('py "a')).toThrow('unclosed "');
  expect(() => splitCommand(" ")).toThrow("is empty");
});
