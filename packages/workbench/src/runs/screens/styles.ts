export const RUN_STYLES = `
main.stack > section, #found > section { margin-top: 2rem }
main > .tabs + section, #found > section:first-child { margin-top: 1.25rem }
main :is(li, dd, h2, .callout, .runs td, .rows summary > b) { overflow-wrap: anywhere }
.heading { display: flex; flex-wrap: wrap; align-items: center; gap: .25rem .75rem }
.heading code { margin-left: auto; font-size: .8rem; user-select: all }
.heading + .tabs { margin-top: .25rem }
.tag { display: inline-block; padding: 0 .45rem; border: 1px solid color-mix(in srgb, var(--muted) 45%, var(--card)); border-radius: 4px; color: var(--muted); font-size: .75rem; font-weight: 500 }
.summary:empty { display: none }
progress { width: 8rem; max-width: 100%; margin-right: .35rem; vertical-align: middle; accent-color: var(--accent) }
nav.pager { margin: 1rem 0 0; gap: .5rem }
nav.pager > span { flex: 1; font-size: .875rem }
nav.pager a { padding-inline: .75rem }

.history > div { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0 .75rem; margin-top: .5rem }
.history svg { width: 100%; overflow: visible }
.history .rates { height: 11rem; margin-bottom: 1.4rem }
.history .costs { height: 1.75rem; margin-bottom: .25rem }
.scale, .dates { display: flex; justify-content: space-between; color: var(--muted); font-size: .75rem }
.scale { flex-direction: column; align-items: end; height: 11rem }
.scale > span { line-height: 0 }
.scale.cost { justify-content: center; height: 1.75rem }
.dates { grid-column: 2 }
.history .costs line { stroke: var(--neutral); stroke-width: 6; opacity: .6 }
.history svg line.track { stroke: var(--line); stroke-width: 1; opacity: 1 }
.history .reference { stroke: var(--muted); stroke-dasharray: 4 4 }
.history .trend { stroke: var(--neutral); stroke-width: 1.5; opacity: .6 }
.history .interval { stroke: var(--tone); stroke-width: 6; opacity: .35 }
.history .dot { fill: var(--tone); stroke: var(--card); stroke-width: 1.5 }
.history .ring { fill: none; stroke: var(--ink) }
.history text { fill: var(--muted); text-anchor: middle }
.history rect { fill: transparent }
.history a:hover rect { fill: color-mix(in srgb, var(--accent) 8%, transparent) }
.history figcaption { margin-top: .5rem }

.runs tbody th { color: inherit; font: inherit; font-variant-numeric: tabular-nums; white-space: nowrap }
.runs tbody th a { font-weight: 500; text-decoration: none }
.runs tbody th a:hover { text-decoration: underline }
.runs tbody tr:hover { background: var(--inset) }
.runs thead th { padding-top: 0 }
.runs .wide { width: 100% }
.runs thead th, .runs td:not(.wide) { white-space: nowrap }
.runs :is(th, td):not(:last-child) { padding-right: 1.25rem }
.runs .wide .muted, .runs .wide.muted, .runs .wide a { font-size: .875rem }
.corrected { display: block }
.rate { display: inline-block; min-width: 3.25rem; font-variant-numeric: tabular-nums }

.finder { display: flex; align-items: center; gap: 1rem }
.finder input { flex: 1 }
.finder > span { font-size: .875rem; white-space: nowrap }
.choices { display: flex; flex-wrap: wrap; gap: .5rem 1.25rem }
p.choices { gap: .5rem; font-size: .875rem }
.choices [aria-current] { border-color: var(--accent); font-weight: 600 }
.choice { display: flex; align-items: center; gap: .5rem; min-width: 0; max-width: 100%; font-size: .875rem }
.choice > span { color: var(--muted); white-space: nowrap }
.choice select { max-width: 20rem; text-overflow: ellipsis }
form.htmx-request #found { opacity: .5; transition: opacity .2s .2s }
.none { padding: 2rem 0; text-align: center }
#found > .cases { border-top: 1px solid var(--line) }
.cases summary > .preview { display: flex; gap: 1.25rem }
.cases summary > .preview > span { flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis }
.cases summary > .preview > span:first-child { color: var(--ink) }
.cases > .rows > details > summary { font-size: .9rem }
.own-page { font-size: .875rem }
.pair > dl { gap: 1.5rem }
.pair > dl > div > dt { margin-bottom: .5rem; padding-bottom: .35rem; border-bottom: 1px solid var(--line); color: var(--ink); font-weight: 600 }
/* The answers line up, with what failed beneath them. */
.pair > dl > div > dd > .stack { display: flex; flex-direction: column; gap: .75rem }
.pair > dl > div > dd > .stack > * { margin-top: 0 }
.pair > dl > div > dd > .stack > .callout { order: 1 }
.pair .facts, .pair .facts > div { display: block }
.pair .facts > div + div { margin-top: .5rem }

@media (max-width: 52rem) {
  .runs, .runs tbody { display: block; font-size: .9rem }
  .runs thead, .runs td:empty { display: none }
  .runs tr { display: flex; flex-wrap: wrap; gap: .2rem .9rem; padding: .6rem 0 }
  .runs tbody tr:first-child { padding-top: 0; border: 0 }
  .runs tbody tr > :is(th, td) { padding: 0 !important }
  .runs tbody th { flex: 1 }
  .runs [data-label] { font-size: .8rem }
  .runs [data-label]::before { content: attr(data-label) " "; color: var(--muted) }
}
@media (max-width: 40rem) {
  .heading code { flex-basis: 100% }
  .history .rates, .scale { height: 8rem }
  .history .interval, .history .costs line { stroke-width: 3 }
  .history .dot { r: 4px }
  .finder { flex-wrap: wrap; gap: .35rem }
  .finder input { flex-basis: 100% }
  .choice { flex: 1 1 40%; flex-direction: column; align-items: stretch; gap: .1rem }
  .choice select { width: 100%; max-width: none }
  .cases summary > .preview { display: block }
  .cases summary > .preview > span { display: block }
}
`;
