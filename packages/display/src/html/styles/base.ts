/** Colours, type and the page's frame. A tone's class sets `--tone` for the part that wears it. */
export const BASE_STYLES = `
:root {
  color-scheme: light dark;
  --page: #f6f6f3; --card: #fff; --inset: #f5f5f2; --line: #e0e0da;
  --ink: #1d2126; --muted: #5d646d; --accent: #2a5db0; --mark: #ffe89a;
  --good: #17703f; --warn: #8a5a00; --bad: #b3261e; --neutral: #4d607c;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #121417; --card: #1b1e23; --inset: #14171b; --line: #30353d;
    --ink: #e6e8eb; --muted: #9ba3ae; --accent: #8db4f5; --mark: #5c4a0c;
    --good: #62c98f; --warn: #e3b352; --bad: #f58e85; --neutral: #9db0cc;
  }
}
.good { --tone: var(--good) }
.warn { --tone: var(--warn) }
.bad { --tone: var(--bad) }
.neutral { --tone: var(--neutral) }

* { box-sizing: border-box; margin: 0 }
body {
  max-width: 68rem; margin: auto; padding: 2.5rem 1.5rem 4rem;
  background: var(--page); color: var(--ink); overflow-wrap: break-word;
  font: 15px/1.55 system-ui, -apple-system, "Segoe UI", sans-serif;
  print-color-adjust: exact;
}
h1 { font-size: 1.75rem; line-height: 1.25; letter-spacing: -.02em }
h2 { font-size: 1.2rem; letter-spacing: -.01em }
h3 { font-size: 1rem }
.right, .aside, .value { font-variant-numeric: tabular-nums }
h1, h2, h3, h4, b { font-weight: 600 }
a { color: var(--accent) }
ul { padding-left: 1.2rem }
code { font: .875em/1.55 var(--mono) }
mark { background: var(--mark); color: inherit; text-decoration: underline 2px; text-underline-offset: 3px }
button, input, select { font: inherit; color: inherit }
button:enabled, summary { cursor: pointer }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; border-radius: 6px }
.muted, dt, caption, figcaption, footer { color: var(--muted) }

header { margin-bottom: 1.5rem }
.program { color: var(--muted); font: .8rem var(--mono); margin-bottom: .4rem }
.details { display: flex; flex-wrap: wrap; gap: 0 1.25rem; margin-top: .3rem; padding: 0; list-style: none; color: var(--muted) }
.details li { min-width: 0 }
nav { display: flex; flex-wrap: wrap; gap: 0 .25rem; margin: 1.25rem -.5rem -.75rem }
nav a { padding: .3rem .5rem; text-underline-offset: 4px; text-decoration-color: var(--line) }
section { margin-top: 2.25rem; scroll-margin-top: 1rem }
section > .card { margin-top: .75rem }
footer { margin-top: 2.5rem; font-size: .875rem }
.card { padding: 1.25rem; background: var(--card); border: 1px solid var(--line); border-radius: 10px }
.stack > * + * { margin-top: 1rem }
.stack > * + :is(h3, h4) { margin-top: 1.75rem }
.stack > :is(h3, h4) + * { margin-top: .5rem }
.scroll { overflow-x: auto }

@media (max-width: 40rem) {
  body { padding: 1.5rem .75rem 3rem }
  h1 { font-size: 1.4rem }
  .card { padding: .875rem }
}
`;
