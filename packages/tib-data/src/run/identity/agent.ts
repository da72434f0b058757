import { resolve } from "node:path";
import { isWithin, realPath } from "@plumbline/io";
import { isCodeFile, isSettingsFile } from "../file-kinds.js";
import { type AgentFiles, isOutputName } from "./trace.js";

/** A submission or a corpus that an agent's text happens to name is no part of it. */
export function outside(folders: readonly string[], files: AgentFiles): AgentFiles {
  const real = folders.map((folder) => realPath(resolve(folder)));
  const isOutside = (path: string): boolean =>
    !real.some((folder) => isWithin(folder, realPath(path)));
  return { ...files, named: new Set([...files.named].filter(isOutside)) };
}

/**
 * A confined agent is all the code of its folders. Their other text is the agent's too, except in
 * the working directory, where people also keep notes and results.
 */
export function confinedAgentFiles(
  traced: AgentFiles,
  { roots, files }: { roots: readonly string[]; files: readonly string[] },
  cwd: string,
): AgentFiles {
  const shown = new Set(files);
  const isShown = (path: string): boolean => shown.has(realPath(path));
  const shared = roots.find((root) => isWithin(root, cwd));
  const isOwnText = (path: string): boolean =>
    isSettingsFile(path) &&
    !isOutputName(path) &&
    (!shared || !isWithin(shared, path) || /prompt/i.test(path.slice(shared.length)));
  const programs = [...traced.code].filter(
    (path) => isShown(path) || !roots.some((root) => isWithin(root, path)),
  );
  const code = new Set([...programs.map(realPath), ...files.filter(isCodeFile)]);
  const named = [...[...traced.named].filter(isShown).map(realPath), ...files.filter(isOwnText)];
  return { ...traced, code, named: new Set(named.filter((path) => !code.has(path))) };
}
