import { existsSync } from "node:fs";
import { basename, join } from "node:path";

const CODE =
  /\.(?:[cm]?[jt]sx?|py|pyz|pyx|ipynb|sh|bash|zsh|rb|pl|php|lua|[rR]|jl|go|rs|java|kt|scala|jar|cs|cc?|cpp|h|so|wasm)$/;
const SETTINGS = /\.(?:txt|md|json|ya?ml|toml|ini|cfg|j2|jinja2?|tmpl|hbs|mustache|prompt|sql)$/;
const PACKAGES = /^(?:node_modules|(?:site|dist)-packages)$/;
const ENVIRONMENT_MARKS = ["pyvenv.cfg", "conda-meta"];

export function isCodeFile(path: string): boolean {
  return CODE.test(path);
}

/** Text of the kinds in which prompts and settings are kept. */
export function isSettingsFile(path: string): boolean {
  return SETTINGS.test(path) && !/^(?:readme|changelog|licen[cs]e|todo)\b/i.test(basename(path));
}

/** A folder that a package manager fills: large, and different from one machine to the next. */
export function holdsPackages(folder: string): boolean {
  return (
    PACKAGES.test(basename(folder)) ||
    ENVIRONMENT_MARKS.some((mark) => existsSync(join(folder, mark)))
  );
}
