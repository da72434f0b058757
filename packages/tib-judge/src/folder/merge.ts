import { existsSync, readdirSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { count } from "@plumbline/helpers";
import { InputError, isLocked, type Problem, readBytes, shardProblems } from "@plumbline/io";
import {
  type DataFolder,
  type FolderContents,
  requireFolder,
  writeFreshFolder,
} from "@plumbline/tib-data";
import {
  FOLDER_FILES,
  folderFile,
  isBlindFile,
  OVERSIZED_FOLDER,
  REPLACED_FOLDER,
} from "../review-paths.js";
import { readCalibration } from "./calibration-file.js";
import { changedTasks, DATA_KEYS } from "./changed-data.js";
import { differingKeys, type JudgeConfig, readConfig } from "./config.js";
import { holdsAuditWork, missingConfig, taskFilesIn } from "./contents.js";
import { readShardFile, type ShardFile } from "./shard-file.js";

export type MergedReviews = {
  shards: number;
  reviews: number;
  /** Tasks that ended in an error. Judging into the merged folder tries them again. */
  failed: string[];
};

type Part = {
  folder: string;
  config: JudgeConfig | undefined;
  record: ShardFile | undefined;
  labelsSha256: string | undefined;
  taskFiles: string[];
  holdsWork: boolean;
};

/**
 * Joins the outputs of all shards into the folder that one unsharded run would have written.
 * Given `data`, it also checks that they were judged on that.
 */
export async function mergeReviews(
  folders: readonly string[],
  output: string,
  data?: DataFolder,
): Promise<MergedReviews> {
  const parts = await Promise.all(folders.map(readPart));
  const [first] = parts;
  if (first === undefined) throw new RangeError("there is no shard to merge");
  const unconfigured = parts.filter(({ config }) => config === undefined);
  if (unconfigured.length > 0) throw new InputError(unconfigured.map(configProblem));
  const problems = [
    ...shardProblems(parts.map(({ folder, record }) => ({ file: folder, shard: record?.shard }))),
    ...parts.flatMap((part) => partProblems(part, first, data)),
  ];
  if (existsSync(folderFile(output, "config"))) {
    problems.push({ file: output, message: "already holds reviews; merge into a new folder" });
  }
  if (problems.length === 0) {
    problems.push(...parts.flatMap((part, at) => sharedTaskProblems(part, parts.slice(0, at))));
  }
  if (problems.length > 0) throw new InputError(problems);

  await writeFreshFolder(output, mergedContents(parts, first));
  for (const from of folders.map((one) => join(one, REPLACED_FOLDER)).filter(existsSync)) {
    await cp(from, join(output, REPLACED_FOLDER), { recursive: true });
  }
  const files = parts.flatMap(({ taskFiles }) => taskFiles);
  return {
    shards: parts.length,
    reviews: count(files, (name) => !isBlindFile(name)),
    failed: parts.flatMap(({ record }) => record?.failed_tasks ?? []),
  };
}

async function readPart(folder: string): Promise<Part> {
  await requireFolder(folder);
  return {
    folder,
    config: await readConfig(folder),
    record: await readShardFile(folder),
    labelsSha256: (await readCalibration(folder))?.labels_sha256,
    taskFiles: await taskFilesIn(folder),
    holdsWork: await holdsAuditWork(folder),
  };
}

function configProblem({ folder, holdsWork }: Part): Problem {
  return holdsWork
    ? missingConfig(folder, "restore it; the shards of one run all have the same")
    : {
        file: folder,
        message: `has no ${FOLDER_FILES.config}, so it is no shard of \`tib judge\``,
      };
}

function partProblems(part: Part, first: Part, data: DataFolder | undefined): Problem[] {
  const { folder, config, record, labelsSha256 } = part;
  if (!config || !first.config) return [];
  const changed = data && changedTasks({ folder, config }, data);
  if (changed) return [changed];
  const keys = differingKeys(config, first.config);
  const otherData = keys.includes("tasks_sha256") ? "tasks or corpora" : "references";
  const differences = [
    ...keys.filter((key) => !DATA_KEYS.includes(key)),
    ...(["task_id", "limit"] as const).filter(
      (key) => record && first.record && record[key] !== first.record[key],
    ),
    ...(labelsSha256 === first.labelsSha256 ? [] : ["calibration labels"]),
  ];
  const messages = [
    keys.some((key) => DATA_KEYS.includes(key)) &&
      `was judged on other data than ${first.folder}: the ${otherData} have changed between them`,
    differences.length > 0 && `differs from ${first.folder} in ${differences.join(", ")}`,
    (record?.finished === false || isLocked(folder)) &&
      "is not finished; run its `tib judge` command to the end",
  ];
  return messages
    .filter((message) => message !== false)
    .map((message) => ({ file: folder, message }));
}

function sharedTaskProblems({ folder, taskFiles }: Part, earlier: readonly Part[]): Problem[] {
  return taskFiles.flatMap((name) => {
    const twin = earlier.find((part) => part.taskFiles.includes(name));
    return twin ? [{ file: join(folder, name), message: `is also in ${twin.folder}` }] : [];
  });
}

function mergedContents(parts: readonly Part[], first: Part): FolderContents {
  const joined = (name: string, from: readonly Part[]): FolderContents => {
    const files = from.map(({ folder }) => join(folder, name)).filter(existsSync);
    const read = async (): Promise<Buffer> =>
      Buffer.concat(await Promise.all(files.map(readLines)));
    return files.length === 0 ? [] : [[name, read]];
  };
  return [
    ...parts.flatMap((part) =>
      [...part.taskFiles, ...oversizedFiles(part)].flatMap((name) => joined(name, [part])),
    ),
    ...joined(FOLDER_FILES.answers, parts),
    ...joined(FOLDER_FILES.rejected, parts),
    ...joined(FOLDER_FILES.calibration, [first]),
    // Last, so that a merge that was cut short can be run again.
    ...joined(FOLDER_FILES.config, [first]),
  ];
}

function oversizedFiles({ folder }: Part): string[] {
  const path = join(folder, OVERSIZED_FOLDER);
  return existsSync(path) ? readdirSync(path).map((name) => join(OVERSIZED_FOLDER, name)) : [];
}

/** A journal whose writer was killed may end in the middle of a line. */
async function readLines(file: string): Promise<Buffer> {
  const bytes = await readBytes(file);
  return bytes.at(-1) === 0x0a ? bytes : Buffer.concat([bytes, Buffer.from("\n")]);
}
