import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { loopbackServer, tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { ConfinementError, probeConfinement } from "../../index.js";
import {
  command,
  commitAll,
  confinedTest,
  mutation,
  open,
  printed,
  program,
  project,
  shell,
  testBothWays,
} from "../../project.fixtures.js";

const confined = true;
const catAll = (paths: string[]) => paths.map((path) => `cat ${path} 2>/dev/null`).join("; ");

test("a host without bubblewrap says so, and names the ways out", async () => {
  const env = { PATH: tempFolder() };
  expect(await probeConfinement(env)).toMatchObject({ available: false });
  const error = await open(project({}, shell(), { confined }), { env }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ConfinementError);
  expect(error.message).toMatch(/bubblewrap.*`confinement` to false/);
});

confinedTest(
  "a target reads its workspace and systemPaths, but not the labels, history or home",
  async () => {
    const HOME = tempFolder({ ".ssh/key": "private" });
    const granted = tempFolder({ "data.txt": "granted" });
    const loaded = project({ "a.txt": "workspace " }, shell({ systemPaths: [granted] }), {
      kind: "git",
      confined,
    });
    const { root, folder } = loaded.location;
    commitAll(root);
    const testbed = await open(loaded, { env: { HOME } });
    const secret = [
      "evals/labels.csv",
      `${folder}/labels.csv`,
      ".git/HEAD",
      `${root}/.git/HEAD`,
      `${HOME}/.ssh/key`,
      "~/.ssh/key",
    ];
    expect(await printed(testbed, catAll(["a.txt", `${granted}/data.txt`, ...secret]))).toBe(
      "workspace granted",
    );
    expect(await printed(testbed, "grep CapEff /proc/self/status")).toMatch(/\s0+$/);
    expect(testbed.provenance.confinement).toBe("bubblewrap");
  },
);

confinedTest("the evaluation stays hidden under a path that the target may read", async () => {
  const target = shell();
  const loaded = project({ "app/a.txt": "", "open.txt": "open", "cases.csv": "cases" }, target, {
    confined,
  });
  const top = loaded.location.root;
  commitAll(top);
  loaded.location.root = join(top, "app");
  loaded.location.ownPaths.push(join(top, "cases.csv"), join(top, "absent"));
  target.program.systemPaths.push(top, join(top, "evals/labels.csv"));
  const paths = ["open.txt", "cases.csv", "evals/labels.csv", ".git/HEAD"].map((path) =>
    join(top, path),
  );
  expect(await printed(await open(loaded), catAll(paths))).toBe("open");
});

confinedTest("a target writes its workspace, home and temp folder, and nothing else", async () => {
  const outside = tempFolder();
  const loaded = project({ "vendor/a": "" }, shell({ systemPaths: [outside] }), {
    provision: ["vendor"],
    confined,
  });
  const { root } = loaded.location;
  const testbed = await open(loaded);
  const script = `for d in . "$HOME" "$TMPDIR" vendor ${outside} ${root} ${root}/vendor /; do
    touch "$d/new" 2>/dev/null && echo "$d"; done`;
  expect(await printed(testbed, script)).toBe(".\n<home>\n<tmp>");
  expect(readdirSync(outside)).toEqual([]);
  expect([`${root}/new`, `${root}/vendor/new`].filter((path) => existsSync(path))).toEqual([]);
  expect(await printed(testbed, 'find . "$HOME" "$TMPDIR" -name new')).toBe("");
});

confinedTest("the project's own path leads to the mutated copy", async () => {
  const loaded = project({ "a.txt": "clean" }, shell(), { confined });
  const script = `cat ${loaded.location.root}/a.txt`;
  expect(await printed(await open(loaded), script, mutation("a.txt", "clean", "mutated"))).toBe(
    "mutated",
  );
});

confinedTest(
  "a target reaches the listed server and no other, directly or through the proxy",
  async () => {
    let strays = 0;
    const listed = new URL(await loopbackServer((_, response) => response.end("listed")));
    const unlisted = new URL(await loopbackServer((_, response) => response.end(String(++strays))));
    const script = `
    const http = require("node:http");
    const proxy = new URL(process.env.HTTPS_PROXY ?? "${unlisted}");
    const viaProxy = (method, path) => new Promise((done) =>
      http.request(proxy, { method, path }, (r) => done(r.statusCode))
        .on("connect", (r) => done(r.statusCode)).on("error", () => done("none")).end());
    const reach = (url) => Promise.all([
      fetch(url).then((r) => r.text(), () => "none"), viaProxy("GET", url), viaProxy("CONNECT", new URL(url).host)]);
    Promise.all(["${listed}", "${unlisted}"].map(reach)).then((all) => { console.log(all.join(" ")); process.exit(); });`;
    const reach = async (egress) =>
      printed(
        await open(project({}, command(program(["node"], { egress })), { confined })),
        script,
      );
    const port = Number(listed.port);
    expect(await reach([])).toBe("none,none,none none,none,none");
    expect(await reach([{ host: "127.0.0.1", port }])).toBe("listed,200,200 none,403,403");
    expect(await reach([{ host: "127.0.0.1", port, addresses: ["127.0.0.2"] }])).toBe(
      "none,none,502 none,403,403",
    );
    expect(strays).toBe(0);
  },
);

confinedTest("Node's fetch finds a listed name with no proxy setting", async () => {
  const { port } = new URL(
    await loopbackServer((request, response) => response.end(request.headers.host)),
  );
  // The list is lower-cased by the loaders; this spelling resolves, yet is not taken for loopback.
  const egress = [{ host: "LOCALHOST", port: Number(port) }];
  const script = `require("node:http").get({ host: "LOCALHOST", port: ${port} }, (r) => r.pipe(process.stdout))`;
  const testbed = await open(project({}, command(program(["node"], { egress })), { confined }));
  expect(await printed(testbed, script)).toBe(`LOCALHOST:${port}`);
});

testBothWays(
  "a version manager's shim gives the interpreter that it gives the user",
  async (isConfined) => {
    const HOME = tempFolder({
      ".pyenv/shims/python3": "#!/bin/sh\necho the default",
      ".pyenv/bin/pyenv": '#!/bin/sh\necho "$HOME/.pyenv/versions/$PYENV_VERSION/bin/$2"',
      ".pyenv/versions/3.99/bin/python3": '#!/bin/sh\ncat "$(dirname "$0")/../lib/version"',
      ".pyenv/versions/3.99/lib/version": "the chosen",
    });
    const env = { HOME, PATH: `${HOME}/.pyenv/shims:${process.env.PATH}`, PYENV_VERSION: "3.99" };
    const files = { "a.py": "#!/usr/bin/env python3\n", "a.sh": "#!/bin/sh\npython3 a.py" };
    for (const name of ["python3", "./a.py", "./a.sh"]) {
      const testbed = await open(
        project(files, command(program([name])), { confined: isConfined }),
        { env },
      );
      expect(await printed(testbed, ""), name).toBe("the chosen");
    }
  },
);

confinedTest("a tool in the user's own bin folder opens nothing beside it", async () => {
  const HOME = tempFolder({
    ".local/lib/a": "",
    ".local/share/keys": "private",
    "opt/tool": '#!/bin/sh\necho ran; cat "$1"',
  });
  execFileSync("sh", ["-c", "mkdir .local/bin && ln -s ../../opt/tool .local/bin/tool"], {
    cwd: HOME,
  });
  const target = command(program(["tool", `${HOME}/.local/share/keys`]));
  const env = { HOME, PATH: `${HOME}/.local/bin:${process.env.PATH}` };
  expect(await printed(await open(project({}, target, { confined }), { env }), "")).toBe("ran");
});
