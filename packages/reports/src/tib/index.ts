// Only types come from tib-judge: every command loads this entry, and half of them need no judge.
export { checkPage } from "./check/page.js";
export { checkScreen, unfinishedScreen } from "./check/terminal.js";
export { downloadScreen, packScreen, verifyScreen } from "./data.js";
export { discoveryPage } from "./discover/page.js";
export { discoveryScreen } from "./discover/terminal.js";
export { calibrateScreen, calibrationView } from "./judging/calibration.js";
export {
  isUnfinished,
  judgePlanScreen,
  judgeScreen,
  mergedReviewsScreen,
} from "./judging/terminal.js";
export { comparisonScreen } from "./ranking/comparison.js";
export { writeLeaderboard } from "./ranking/files.js";
export { leaderboardMarkdown } from "./ranking/markdown.js";
export { leaderboardPage } from "./ranking/page.js";
export { leaderboardScreen } from "./ranking/terminal.js";
export { claimReportFiles, writeReportFiles } from "./report/files.js";
export { refuseToLoseScores } from "./report/lost-scores.js";
export { reportMarkdown } from "./report/markdown.js";
export { reportPage } from "./report/page.js";
export { reportScreen } from "./report/terminal.js";
export type { Screen } from "./screen.js";
export {
  completeScreen,
  invalidFileScreen,
  mergedSubmissionsScreen,
  runScreen,
  validatedFolderScreen,
  validFileScreen,
} from "./submissions.js";
