import { join } from "node:path";
import { tempFolder } from "@plumbline/test-support";
import { expect, test } from "vitest";
import { findHubToken } from "./token.js";

const home = () =>
  tempFolder({
    ".cache/huggingface/token": "usual\n",
    "xdg/huggingface/token": "xdg",
    "hf/token": "\ufeffhome\r\n",
    named: "named",
    notes: "hf_one\nhf_two",
  });

test.each([
  [{}, "usual"],
  [{ HF_TOKEN: " ", HF_HOME: "" }, "usual"],
  [{ XDG_CACHE_HOME: "~/xdg" }, "xdg"],
  [{ XDG_CACHE_HOME: "~/xdg", HF_HOME: "$HOME/hf" }, "home"],
  [{ HF_HOME: "~/hf", HF_TOKEN_PATH: "~/named" }, "named"],
  [{ HF_HOME: "~/elsewhere" }, undefined],
  [{ HF_HUB_DISABLE_IMPLICIT_TOKEN: "True" }, undefined],
  [{ HUGGING_FACE_HUB_TOKEN: "old" }, "old"],
  [{ HUGGING_FACE_HUB_TOKEN: "old", HF_TOKEN: "new\n" }, "new"],
])("with %j the token is %s", (env, token) => {
  expect(findHubToken({ HOME: home(), ...env })).toBe(token);
});

test("a file that holds more than a token is named, and not quoted", () => {
  const path = join(home(), "notes");
  expect(() => findHubToken({ HF_TOKEN_PATH: path })).toThrow(
    /notes: must hold one Hugging Face token, and nothing else$/,
  );
});
