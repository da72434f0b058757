export const CHART_STYLES = `
caption, figcaption, .axis { font-size: .8rem }

.intervals { display: grid; grid-template-columns: fit-content(30%) minmax(0, 1fr) auto; gap: 0 1.5rem; align-items: center }
.intervals:has(small) { grid-template-columns: fit-content(50%) minmax(0, 1fr) auto; row-gap: .75rem }
.intervals small { display: block; line-height: 1.4 }
.intervals > div { display: contents }
.intervals svg { width: 100%; height: 2.25rem; overflow: visible }
.intervals .track { stroke: var(--line) }
.intervals .reference { stroke: var(--muted); stroke-dasharray: 3 3 }
.intervals .interval { stroke: var(--tone); stroke-width: 6; opacity: .55 }
.intervals circle { fill: var(--tone); stroke: var(--card); stroke-width: 2 }
.intervals .value { white-space: nowrap }
.intervals .value b { display: inline-block; min-width: 3.6rem }
.intervals .value .muted { font-size: .875rem }
.intervals figcaption { grid-column: 1 / -1; margin-top: .5rem }
.axis { grid-column: 2; display: grid; grid-template-columns: 1fr auto 1fr; color: var(--muted) }
.axis :last-child { text-align: right }

.coverage > div { display: flex; gap: 2px; height: 1rem }
.coverage > div > * { flex-basis: 0; min-width: 6px }
.coverage ul { display: flex; flex-wrap: wrap; gap: .25rem 1.5rem; margin-top: .75rem; padding: 0; list-style: none }
.coverage li { min-width: 0 }
.coverage li.muted .fill { opacity: .4 }
.coverage li .fill { display: inline-block; width: .95rem; height: .95rem; margin-right: .4rem; vertical-align: -.15em }
.fill { border: 1px solid var(--tone); border-radius: 3px; forced-color-adjust: none }
.fill-0 { background: var(--tone) }
.fill-1 { background: repeating-linear-gradient(135deg, var(--tone) 0 2px, transparent 2px 5px) }
.fill-2 { background: radial-gradient(var(--tone) 1px, transparent 1.5px) 0 0 / 5px 5px }
.fill-3 { background: repeating-linear-gradient(90deg, var(--tone) 0 2px, transparent 2px 4px) }
.fill-5 { background: repeating-linear-gradient(0deg, var(--tone) 0 2px, transparent 2px 4px) }

confusion-matrix { display: block }
confusion-matrix > .stack:not(:empty) { margin-top: 1.25rem }
confusion-matrix > .scroll table { width: auto }
confusion-matrix > .scroll tr { border: 0 }
confusion-matrix > .scroll :is(th, td) { width: 5.5rem; padding: 2px; text-align: center; vertical-align: middle }
confusion-matrix > .scroll th[scope=row] { width: auto; padding-right: .6rem; text-align: left; white-space: nowrap }
confusion-matrix > .scroll td { height: 3.25rem }
confusion-matrix > .scroll thead td { width: auto; height: auto }
confusion-matrix > .scroll caption { caption-side: bottom; padding-top: .4rem; text-align: left }
confusion-matrix > .scroll button {
  width: 100%; height: 3rem; padding: 0 .4rem; border: 2px solid transparent; border-radius: 6px; font-weight: 600; white-space: nowrap;
  background: color-mix(in srgb, var(--tone) calc(9% + var(--share) * 20%), var(--card));
}
confusion-matrix > .scroll button .glyph { margin-right: .3rem; font-size: .8rem }
confusion-matrix > .scroll button:is(:hover, [aria-expanded=true]) { border-color: var(--tone) }

@media (max-width: 40rem) {
  .intervals { display: block }
  .intervals > div { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 .75rem }
  .intervals > div > :first-child { flex: 1; min-width: 0 }
  .intervals:has(small) > div > :first-child { flex-basis: 100% }
  .intervals .value { align-self: end }
  .intervals .value b { min-width: 0; margin-right: .3rem }
  .intervals svg { order: 1; height: 1.5rem; margin-bottom: .35rem }
  confusion-matrix > .scroll th { font-size: .7rem }
  confusion-matrix > .scroll th[scope=row] { padding-right: .2rem }
  confusion-matrix > .scroll :is(td, button) { font-size: .85rem }
  confusion-matrix > .scroll button { padding: 0 .1rem }
  confusion-matrix > .scroll button .glyph { margin-right: .15rem }
}
`;
