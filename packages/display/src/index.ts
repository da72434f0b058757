export {
  excerpt,
  formatCommand,
  formatCost,
  formatCount,
  formatDuration,
  formatInterval,
  formatList,
  formatNumber,
  formatPercent,
  formatPValue,
  formatRateAndMinimum,
  formatSigned,
  formatTokenParts,
  formatTokens,
  plural,
  truncate,
} from "./format.js";
export { type Content, type Html, html } from "./html/html.js";
export { PAGE_STYLES, type Page, renderPage, renderSection, type Section } from "./html/page.js";
export {
  coverageBar,
  type IntervalChartOptions,
  type IntervalRow,
  intervalChart,
} from "./html/parts/charts.js";
export { type ChatEntry, chat, foldedLine, numbered } from "./html/parts/chat.js";
export { confusionMatrix, type MatrixExample } from "./html/parts/confusion-matrix.js";
export {
  annotatedSource,
  disclosure,
  facts,
  highlight,
  sideBySide,
  table,
  textBlock,
  withCode,
  withDetail,
} from "./html/parts/content.js";
export { plainRows, type Row, rowList } from "./html/parts/row-list.js";
export {
  type Banner,
  badge,
  banner,
  bullets,
  callout,
  type Tile,
  tiles,
  trialMarks,
} from "./html/parts/summary.js";
export { SCRIPT as PAGE_SCRIPT } from "./html/script.js";
export { type Closing, type Column, type Facts, numeric, type Table } from "./terminal/layout.js";
export type { Printer, View } from "./terminal/printer.js";
export type { Progress, ProgressCounts } from "./terminal/progress.js";
export {
  createTerminal,
  type OutputStream,
  type Terminal,
  type TerminalOptions,
} from "./terminal/terminal.js";
export { type Style, status, styled, type Text } from "./terminal/text.js";
export type { Tone } from "./tone.js";
export { formatJunit, type JunitCase, type JunitSuite } from "./writers/junit.js";
export {
  type Markdown,
  type MarkdownContent,
  markdown,
  markdownCode,
  markdownTable,
} from "./writers/markdown.js";
