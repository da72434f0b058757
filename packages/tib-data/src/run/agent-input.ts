import { basename, dirname, resolve } from "node:path";
import { checkShape } from "@plumbline/io";
import * as z from "zod";
import { type Corpus, loadCorpus } from "../data/corpus.js";
import { type DataFolder, resolveInside } from "../data/folder.js";
import { Task } from "../data/task.js";
import { parseExactFile } from "../json/files.js";
import { messageForm } from "../json/write.js";
import type { RunRecord } from "./record.js";

const AgentInput = z.object({ task: Task, corpus: z.object({ path: z.string() }) });

/** Absolute. `learning` is null on a track without the pool. */
export type TaskPaths = { corpus: string; learning: string | null };

export async function taskPaths(
  data: DataFolder,
  task: Task,
  track: RunRecord["track"],
): Promise<TaskPaths> {
  return {
    corpus: await resolveInside(data.path, task.corpus_path),
    learning: track === "unlabeled_pool" ? resolve(data.path, "learning") : null,
  };
}

/** The line that an agent gets on stdin. */
export function agentInput(task: Task, { corpus, learning }: TaskPaths): string {
  return messageForm({
    task,
    learning_directory: learning,
    corpus: {
      path: corpus,
      format: "jsonl.gz",
      n_documents: task.n_documents,
      sha256: task.corpus_sha256,
    },
  });
}

/** For an agent: reads what `tib run` wrote to its stdin, and loads the corpus. */
export async function readAgentInput(text: string): Promise<{ task: Task; corpus: Corpus }> {
  const { task, corpus } = checkShape(parseExactFile(text, "stdin"), AgentInput, { file: "stdin" });
  const located = { ...task, corpus_path: basename(corpus.path) };
  return { task, corpus: await loadCorpus({ path: dirname(corpus.path) }, located) };
}
