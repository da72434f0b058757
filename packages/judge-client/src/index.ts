export { type AgentAccess, CAPABILITIES, type Capability } from "./agents/adapter.js";
export {
  AGENT_NAMES,
  type Agent,
  type AgentName,
  agentEnvironmentKeys,
  agentModel,
  agentSettingsIn,
} from "./agents/adapters.js";
export { claudeFolder } from "./agents/claude/login.js";
export {
  CERTIFICATE_KEYS,
  CONFIG_FOLDER_KEYS,
  PROXY_KEYS,
  pickVariables,
} from "./agents/environment.js";
export {
  type AgentResult,
  type AgentTurn,
  type AgentVersion,
  agentVersion,
  runAgent,
} from "./agents/run-agent.js";
export { readJsonAnswer, readSchemaAnswer } from "./answers/read-answer.js";
export { readStoredAnswers } from "./answers/store.js";
export {
  type Asker,
  createJudgeClient,
  type JudgeClient,
  type JudgeClientOptions,
} from "./client.js";
export { holdsJudgeKey } from "./config/endpoint.js";
export { resolveCommand } from "./config/local-command.js";
export type { JudgeIdentity, JudgeSettings } from "./config/settings.js";
export { JudgeConfigError, JudgeFatalError } from "./errors.js";
export { createPreviewClient, type PreviewedRequest } from "./preview.js";
export { sumTokens, TokenTotals, totalsOf, unpricedIn } from "./tokens.js";
export { LimitedServices } from "./traffic/limited-services.js";
export { createJudgeSession, type JudgeSession, type SessionOptions } from "./traffic/session.js";
export type { Usage } from "./traffic/usage.js";
export type { WaitReporter } from "./traffic/waits.js";
export { endingOf } from "./transports/finish-reasons.js";
export type {
  Answer,
  Answered,
  AnsweredCall,
  CallOptions,
  JudgeEvent,
  Message,
  ModelResponse,
  NonceQuestion,
  Prompt,
  Question,
  Reader,
  Reading,
  Receipt,
  RequestedCall,
  TestChat,
  Tokens,
  Tool,
  Unanswered,
  UnansweredKind,
  Waiting,
} from "./types.js";
