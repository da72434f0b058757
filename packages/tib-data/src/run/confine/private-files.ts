// Reviews, reports and the like are known by their content, since users name them freely.
import { basename, join } from "node:path";
import { escapeRegExp, isEnvFile, readHead } from "@plumbline/io";
import type { DataFolder } from "../../data/folder.js";
import { holdsSecret } from "../environment.js";
import { isCodeFile } from "../file-kinds.js";

/** A history holds every file that was ever committed. */
const PERSONAL =
  /^\.(?:git|hg|svn|jj|dvc|ssh|aws|gnupg|netrc|npmrc|pypirc|git-credentials|\w+_history)$|^tib-agents-\w{6}$|^(?:\.?(?:judge.)?audit.seed|seed)(?:\.txt)?$/i;
const JUDGING_RECORD =
  /"(?:(?:tasks|submission|reference)_sha256": *"[\da-f]{64}"|audit_seed": *"|journal": *"plumbline-judge)/;
/** A draft has labels, and no statistics yet. */
const LABELLED = /"(?:statistics|positive_doc_ids)"/;
const OUR_PAGE = /<meta http-equiv="Content-Security-Policy" content="default-src (?:'|&#39;)none/;
const JUDGE_SETTING =
  /(?:\bJUDGE_(?:API_KEY|AUDIT_SEED)(?:=|: )|--audit-seed[= ])["']?[\w-]+(?:["'\s]|$)/;

/** What a folder with these entries is, if an agent may not see it. */
export function privateFolderKind(folder: string, names: readonly string[]): string | undefined {
  const has = (name: string): boolean => names.includes(name);
  if (has("tasks.json") && has("release.json")) return "a data folder";
  if (has("judge_config.json") || names.some((name) => name.endsWith(".blind.json")))
    return "a review folder";
  const isRun = has("run.json") && JUDGING_RECORD.test(readHead(join(folder, "run.json")));
  return isRun ? "a submissions folder" : undefined;
}

/** Whether a folder keeps a judge's answers, and so perhaps the labels that came of them. */
export function holdsAnswers(folder: string): boolean {
  return JUDGING_RECORD.test(readHead(join(folder, "answers.jsonl"), 100));
}

export function hasPrivateName(path: string): boolean {
  return PERSONAL.test(basename(path)) || isEnvFile(path);
}

/** Tells the files that an agent may not see, by their path and text. */
export function privateFileTest(
  data: DataFolder,
  secrets: readonly string[],
): (path: string, text: string) => boolean {
  const corpora = new Set(data.tasks.map((task) => unzippedName(task.corpus_path)));
  const ids = data.tasks.map((task) => escapeRegExp(task.task_id)).join("|");
  const ofOurTask = new RegExp(`"task_id": *"(?:${ids})"`);
  const namedAsTask = new RegExp(`^(?:${ids})\\.(?:json|std(?:out|err)\\.txt)$`);
  const isSubmission = (name: string, text: string): boolean =>
    text.includes('"findings"') &&
    (namedAsTask.test(name) || (ofOurTask.test(text) && LABELLED.test(text)));
  return (path, text) => {
    if (holdsSecret(text, secrets)) return true;
    // Code names these things without holding them.
    if (isCodeFile(path) && !path.endsWith("sh")) return false;
    if (JUDGE_SETTING.test(text)) return true;
    const isRecord =
      JUDGING_RECORD.test(text) || OUR_PAGE.test(text) || text.includes(data.tasksSha256);
    return isRecord || corpora.has(unzippedName(path)) || isSubmission(basename(path), text);
  };
}

function unzippedName(path: string): string {
  return basename(path, ".gz");
}
