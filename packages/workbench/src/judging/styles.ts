export const JUDGING_STYLES = `
h1 .muted, .disagreement h3 .muted { font-weight: 400 }
.tabs.rubrics { flex-wrap: wrap; margin-top: .25rem }
.tabs.rubrics a { max-width: 100%; overflow: hidden; text-overflow: ellipsis }
.actions { display: flex; flex-wrap: wrap; align-items: center; gap: .5rem }
.empty .actions { justify-content: center }

.sample { display: grid; grid-template-columns: auto minmax(0, 1fr); align-items: center; gap: .15rem 1rem; font-variant-numeric: tabular-nums }
.sample > .muted { grid-column: 1 / -1; font-size: .875rem }
.sample progress { appearance: none; width: 100%; height: .4rem; overflow: hidden; border: 0; border-radius: 1rem; background: var(--line) }
.sample progress::-webkit-progress-bar { background: var(--line) }
.sample progress::-webkit-progress-value { background: var(--accent) }
.sample progress::-moz-progress-bar { background: var(--accent) }

#question { margin-top: 1.5rem; outline: none; white-space: pre-line }
.empty #question { margin-top: 0 }
.to-label { display: grid; grid-template-columns: minmax(0, 1fr) 21rem; align-items: start; gap: 1rem }
.to-label > .rubric { grid-area: 1 / 2 / span 2; position: sticky; top: 1rem; max-height: calc(100vh - 2rem); overflow-y: auto }
.to-label:has(.examples) { grid-template-rows: auto 1fr }
.to-label:not(:has(.examples)) > .rubric { grid-row: 1 }
.part h3, .rubric h3 { margin-bottom: .25rem; color: var(--muted); font-size: .8rem }
.answers { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr)); gap: .75rem }
.answers .part { display: flex; flex-direction: column; min-width: 0 }
.answers h3 { color: var(--ink) }
.answers .text { flex: 1; max-height: none; border-left: 3px solid var(--accent); font-size: .9rem }
.levels { display: grid; grid-template-columns: minmax(0, 1fr); gap: .5rem }
.level { justify-content: start; align-items: baseline; gap: .65rem; padding: .6rem .75rem; text-align: left }
.level span { min-width: 0; white-space: pre-line }
.level kbd { flex: none; min-width: 1.6rem; color: var(--ink); font-size: .9rem; text-align: center }
.levels .actions > * { flex: 1 }
.typed { display: flex; align-items: center; justify-content: space-between; gap: .5rem; font-size: .875rem }
.rubric > h3 { margin: 1.25rem 0 0 }
.rubric > h3 + * { margin-top: .25rem; font-size: .9rem }
.guidance { white-space: pre-line }
.examples .facts { grid-template-columns: 6rem minmax(0, 1fr) }
[aria-busy] .to-label { opacity: .5; transition: opacity .1s .2s }

.title { display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between; gap: 0 1rem }
.title > * { min-width: 0 }
#status > span { color: var(--tone); font-weight: 600 }
#status > .bad { display: block; padding: .3rem .75rem; border-radius: 8px; background: var(--bad); color: var(--card) }
#ignored:not(:empty) { position: fixed; bottom: 1rem; left: 50%; width: max-content; max-width: calc(100vw - 1.5rem); padding: .4rem .9rem; translate: -50%; border: 1px solid var(--tone); border-radius: 8px; background: var(--card); color: var(--tone); font-weight: 600; pointer-events: none }
.foot .link { text-decoration: none }
.foot .link > span { text-decoration: underline }

.calibrate { display: flex; align-items: center; gap: .5rem 1rem }
.calibrate .button { flex: none }
.calibrate p, .foot > p { font-size: .875rem }
.foot > * + * { margin-top: .75rem }

.statuses { display: grid; gap: 1rem }
.criterion-status h2 .badge { vertical-align: .15em; letter-spacing: 0 }
.criterion-status code { display: inline-block; max-width: 100%; padding: 0 .4rem; border: 1px solid var(--line); border-radius: 6px; background: var(--inset); user-select: all }
main > section { margin-top: 2.25rem !important }
#disagreements > h2 + p { margin-top: 0 }
.correction { padding-top: 1rem; border-top: 1px solid var(--line) }
.correction > * + * { margin-top: .5rem }
.correction .actions > span { width: 10.25rem; font-size: .875rem }
.correction .button { min-width: 2.75rem }
.correction [aria-pressed="true"] { border-color: var(--accent); background: var(--accent); color: var(--card); font-weight: 600 }

@media (max-width: 52rem) {
  .to-label { grid-template-columns: minmax(0, 1fr) }
  .to-label > .rubric, .to-label:not(:has(.examples)) > .rubric { grid-area: auto; position: static; max-height: none }
}
@media (max-width: 40rem) {
  .calibrate { flex-direction: column; align-items: stretch }
  .correction .actions > span { width: 100% }
  .levels .button, .correction .button { min-height: 2.75rem }
}
`;
