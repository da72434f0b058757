/** Laid over the reports' styles: the bar, and the controls that a report has no use for. */
export const FRAME_STYLES = `
:root { --width: 76rem; --gutter: 1.5rem }
body { max-width: none; padding: 0 }
main { max-width: var(--width); margin: auto; padding: 1.75rem var(--gutter) 4rem }
h1 { font-size: 1.5rem }
[hidden] { display: none !important }

.bar {
  display: flex; align-items: center; gap: 1.5rem; margin: 0; border-bottom: 1px solid var(--line); background: var(--card);
  padding: 0 max(var(--gutter), (100% - var(--width)) / 2 + var(--gutter));
}
.brand { display: flex; align-items: center; gap: .5rem; min-width: 0; color: inherit; text-decoration: none }
.brand b { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.bar nav, .tabs { flex-wrap: nowrap; gap: .25rem; margin: 0 }
.bar nav a, .tabs a { margin-bottom: -1px; padding: .75rem .65rem; border-bottom: 2px solid transparent; color: var(--muted); text-decoration: none; white-space: nowrap }
.bar nav a:hover, .tabs a:hover { color: var(--ink) }
.bar nav [aria-current], .tabs [aria-current] { border-color: var(--accent); color: var(--ink); font-weight: 600 }
.tabs { border-bottom: 1px solid var(--line) }
.skip:not(:focus), .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap }
#failure:not(:empty) { position: sticky; top: 0; z-index: 2; padding: .6rem var(--gutter); background: var(--bad); color: var(--card); text-align: center; white-space: pre-line }

.button, .field { min-height: 2.25rem; padding: 0 .75rem; border: 1px solid var(--line); border-radius: 6px; background: var(--card); color: inherit }
.field { min-width: 0; max-width: 100% }
.button { display: inline-flex; align-items: center; justify-content: center; gap: .4rem; text-decoration: none }
.button:hover { border-color: var(--accent) }
.button.primary { border-color: var(--accent); background: var(--accent); color: var(--card); font-weight: 600 }
.button.primary:focus-visible { outline-offset: 2px }
.button:is(:disabled, [aria-disabled]) { opacity: .45; pointer-events: none }
kbd { padding: 0 .35rem; border: 1px solid var(--line); border-bottom-width: 2px; border-radius: 4px; background: var(--inset); color: var(--muted); font: .75rem/1.5 var(--mono) }

.empty { padding: 3rem 1.25rem; text-align: center }
.empty > div { max-width: 40rem; margin-inline: auto }
.empty ul { margin-top: .75rem; text-align: left }
.empty .next { justify-content: center }

@media (max-width: 40rem) {
  :root { --gutter: .75rem }
  main { padding-top: 1.25rem }
  .bar { justify-content: space-between; gap: .5rem }
  .bar nav a, .tabs a { padding-inline: .5rem }
}
`;
