import { spawnSync } from "node:child_process";
import { appendFileSync, chmodSync, cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { probeConfinement } from "@plumbline/sandbox";
import { loopbackServer, repositoryRoot, tempFolder, writeFiles } from "@plumbline/test-support";
import { describe, expect, test } from "vitest";
import { confinedEnvironment } from "../environment.js";
import { readRunRecord } from "../record.js";
import { shellAgent, workspace } from "../run.fixtures.js";
import { formatHost, parseHosts } from "./hosts.js";

const { available } = await probeConfinement(process.env);
const confine = (...folders: string[]) => ({ confine: { folders }, limit: 1 });
const stored = join(repositoryRoot, "apps/tib/stored/v1");

test("without bubblewrap nothing runs", async () => {
  const { run, at } = await workspace({ "agent.sh": shellAgent() });
  const env = { PATH: tempFolder() };
  await expect(run("/bin/sh agent.sh", { ...confine("."), env })).rejects.toThrow(
    "cannot confine the agent",
  );
  expect(existsSync(at("out"))).toBe(false);
});

test("a confined agent keeps settings and its model's key, and no other credential", () => {
  const kept = {
    LANG: "C",
    OPENAI_API_KEY: "made-up-1",
    AGENT_TOKEN: "made-up-2",
    MY_KEY: "made-up-3",
  };
  const env = { ...kept, GITHUB_TOKEN: "made-up-4", DB: "x://a:made-up-5@b", JUDGE_MODEL: "m" };
  expect(confinedEnvironment(env, ["MY_KEY"]).env).toEqual(kept);
});

test("hosts are read as people write them", () => {
  const hosts = parseHosts(["B.example, localhost:80", "https://b.example/v1", "http://a.example"]);
  expect(hosts.map(formatHost)).toEqual(["a.example:80", "b.example:443", "localhost:80"]);
  for (const host of ["", "*.example", "a:99999", "10.0.0.0/8"])
    expect(() => parseHosts([host])).toThrow("--network");
});

describe.runIf(available)("a confined agent", () => {
  test("sees nothing of the judging in its own folder, by any name or link", async () => {
    const { run, at, cwd, reason } = await workspace({
      "agent.sh": shellAgent("find -L . -type f | sort"),
      "lib/words.txt": "",
      "node_modules/x/index.js": "",
      ".env": "A=1",
      ".git/HEAD": "",
      "judge.sh": "tib judge --audit-seed winter",
      "notes.txt": "the key is made-up-judge-key-01",
      "lib/organizer.json": { tasks_sha256: "a".repeat(64) },
      "draft.json": { task_id: "one", findings: [{ assignments: [{ positive_doc_ids: ["1"] }] }] },
      "one.jsonl": "",
      "by-hand/two.json": { task_id: "two", findings: [] },
      "last.html": `<meta http-equiv="Content-Security-Policy" content="default-src &#39;none&#39;">`,
      "last.md": "",
    });
    cpSync(join(stored, "reviews"), at("lib/graded"), { recursive: true });
    cpSync(join(stored, "report.json"), at("last.json"));
    cpSync(at("data/corpora"), at("backup"), { recursive: true });
    symlinkSync("lib/graded", at("inner"));
    symlinkSync(stored, at("outer"));
    await run("sh agent.sh", { output: "rival", limit: 1 });
    const hidden = [];
    const withheld = { JUDGE_API_KEY: "made-up-judge-key-01" };
    await run("sh agent.sh", {
      ...confine("."),
      withheld,
      env: { TMPDIR: at("lib"), HOME: cwd },
      onHidden: (paths) => hidden.push(...paths),
    });
    expect(reason()).toBe("./agent.sh ./lib/words.txt ./node_modules/x/index.js");
    expect(hidden).toEqual(
      expect.arrayContaining([".env", "data", "rival"].map((name) => join(cwd, name))),
    );
  });

  test("never has the seed, though a program passes its whole environment", async () => {
    const { run, reason } = await workspace({
      "agent.sh": shellAgent("env | grep -c made-up; ls *.txt"),
      "own.txt": "",
      "notes.txt": "made-up-seed-000001",
    });
    const env = { JUDGE_AUDIT_SEED: "made-up-seed-000001", COPY: "made-up-seed-000001" };
    await run("sh agent.sh", { ...confine("."), env });
    expect(reason()).toBe("0 own.txt");
  });

  test("has its own corpus, the pool on that track, and a home and scratch that do not last", async () => {
    const look = `find /tib -type f | sort; ls -A .. $HOME $TMPDIR | grep -c left; touch $HOME/left $TMPDIR/left; ls . ; test ! -e /proc/${process.pid}/exe`;
    const { run, reason, cwd, read } = await workspace({
      "bot/agent.sh": shellAgent(look),
      "secret.txt": "",
    });
    writeFiles(cwd, { "data/learning/pool.txt": "", "data/corpora/other.jsonl.gz": "" });
    await run("sh bot/agent.sh", { ...confine("bot"), limit: 2 });
    expect(reason("two")).toBe("/tib/corpora/one.jsonl.gz 0 bot");
    await run("sh bot/agent.sh", { ...confine("bot"), output: "pool", track: "unlabeled_pool" });
    expect(read("pool/one.json")).toContain("/tib/corpora/one.jsonl.gz /tib/learning/pool.txt");
  });

  test("reaches only the listed host, and is told which it was kept from", async () => {
    const start = async () =>
      new URL(await loopbackServer((_, response) => response.end("here"))).host;
    const [listed, other] = [await start(), await start()];
    const { run, reason } = await workspace({
      "get.mjs":
        "for (const host of process.argv.slice(2)) console.log(await fetch('http://' + host).then((r) => r.text(), () => 'no'))",
      "agent.sh": shellAgent(`node get.mjs ${listed} ${other}`),
    });
    const { attempts } = await run("sh agent.sh", {
      limit: 1,
      confine: { folders: ["."], network: [listed] },
    });
    expect(reason()).toBe("here no");
    expect(attempts[0].blocked).toEqual([expect.stringContaining(`add --network ${other}`)]);
  });

  test("that fails is told what it was kept from", async () => {
    const script = `case $id in one) touch bot/cache;; two) cat words.txt data/tasks.json;; *) : \${MY_KEY?};; esac`;
    const { run, at } = await workspace({ "bot/agent.sh": shellAgent(script), "words.txt": "" });
    const options = { ...confine("bot"), limit: 3, withheld: { MY_KEY: "made-up-1" } };
    const { attempts } = await run("sh bot/agent.sh", options);
    expect(attempts.map(({ error }) => error)).toEqual([
      expect.stringContaining("may write only in $TMPDIR"),
      expect.stringMatching(/does not show words.txt.*hides data\/tasks.json/),
      expect.stringContaining("MY_KEY was withheld"),
    ]);
    expect(readdirSync(at("bot"))).toEqual(["agent.sh"]);
  });

  test("is refused a folder that is not an agent's, or that lacks its script", async () => {
    const { run, at } = await workspace({ "agent.sh": shellAgent(), "bot/x": "" });
    for (const [folder, cause] of [
      ["data/corpora", "lies in the data folder"],
      [join(stored, "reviews"), "is a review folder"],
      ["/", "the system's own files"],
      ["none", "no such folder"],
      ["bot", "does not show agent.sh"],
    ]) {
      await expect(run("sh agent.sh", confine(folder))).rejects.toThrow(cause);
    }
    expect(existsSync(at("out"))).toBe(false);
  });

  test("may be named through a link, and finds an interpreter that is installed elsewhere", async () => {
    const tools = tempFolder({
      "bin/mysh": '#!/bin/sh\n. "$(dirname "$0")/../lib/start"',
      "lib/start": 'exec sh "$@"',
    });
    chmodSync(join(tools, "bin/mysh"), 0o755);
    const { run, at } = await workspace();
    symlinkSync(tempFolder({ "agent.sh": shellAgent() }), at("bot"));
    const env = { PATH: `${tools}/bin:${process.env.PATH}` };
    expect(await run("env A=1 mysh bot/agent.sh", { ...confine("bot"), env })).toMatchObject({
      completed: 1,
    });
  });

  test.runIf(spawnSync("python3", ["-c", "import venv"]).status === 0)(
    "uses its venv",
    async () => {
      const { run, at, reason } = await workspace({
        "agent.sh": shellAgent("python -c 'import mine'"),
      });
      spawnSync("python3", ["-m", "venv", "--without-pip", at(".venv")]);
      const [version] = readdirSync(at(".venv/lib"));
      writeFiles(at(`.venv/lib/${version}/site-packages`), { "mine.py": "print('installed')" });
      await run("sh agent.sh", {
        ...confine("."),
        env: { PATH: `${at(".venv/bin")}:${process.env.PATH}` },
      });
      expect(reason()).toBe("installed");
    },
  );

  test("is ended with its sandbox by a timeout and by an interrupt", async () => {
    const marker = `${process.pid}.5`;
    const { run } = await workspace({
      "agent.sh": `setsid sleep 600${marker} & sleep 600${marker}`,
    });
    const options = { ...confine("."), env: { TMPDIR: tempFolder() } };
    const isAlive = () =>
      spawnSync("sh", [
        "-c",
        `grep -qas '600[${marker[0]}]${marker.slice(1)}' /proc/[0-9]*/cmdline`,
      ]).status === 0;
    const stop = new AbortController();
    const stopped = run("sh agent.sh", { ...options, signal: stop.signal }).catch(() => "stopped");
    await expect.poll(isAlive).toBe(true);
    stop.abort();
    expect(await stopped).toBe("stopped");
    const { attempts } = await run("sh agent.sh", { ...options, timeoutSeconds: 1 });
    expect(attempts[0].error).toBe("the agent did not finish within 1 s");
    await expect.poll(isAlive).toBe(false);
    expect(readdirSync(options.env.TMPDIR)).toEqual([]);
  });

  test("is all the code of its folder, as it was when the run began", async () => {
    const { run, at, cwd, reason } = await workspace({
      "agent.sh": shellAgent("cat lib/*; echo; ls"),
      "lib/a.py": "first",
    });
    const edit = () => writeFiles(cwd, { "lib/a.py": "second", "late/judge_config.json": "" });
    await run("sh agent.sh", { ...confine("."), limit: 2, onProgress: edit });
    expect(reason("two")).toBe("first agent.sh lib");
    await expect(run("sh agent.sh", confine("."))).rejects.toThrow('differ in "lib/a.py"');
    writeFiles(cwd, { "lib/a.py": "first", "notes.md": "" });
    expect(await run("sh agent.sh", confine("."))).toMatchObject({ reused: 1 });
    expect(existsSync(at("out/three.json"))).toBe(false);
  });

  test("shares no folder, and no merge, with submissions that it did not make", async () => {
    const { run, at, merge } = await workspace({ "agent.sh": shellAgent() });
    const shard = (output: string, index: number, options = {}) =>
      run("sh agent.sh", { ...options, output, limit: 3, shard: { index, count: 2 } });
    await shard("a", 1, confine("."));
    await shard("b", 2, confine("."));
    await shard("free", 2);
    await expect(shard("free", 2, confine("."))).rejects.toThrow(
      "confined: is false, but this run has true",
    );
    await expect(shard("b", 2)).rejects.toThrow("confined: is true");
    await expect(merge("a", "free")).rejects.toThrow("confined: is false");
    await merge("a", "b");
    expect(await readRunRecord(at("all"))).toMatchObject({ confined: true, network: [] });

    cpSync(at("free/two.json"), at("out/two.json"));
    await expect(run("sh agent.sh", confine("."))).rejects.toThrow('did not make, for "two"');
    appendFileSync(at("b/two.json"), " ");
    expect(await readRunRecord(at("b"))).toMatchObject({ confined: false });
    await expect(merge("a", "b")).rejects.toThrow('did not make, for "two"');
  });
});
