export const PART_STYLES = `
.glyph { color: var(--tone); font-weight: 700 }
.banner, .callout, .badge, .marks > * { background: color-mix(in srgb, var(--tone) 9%, var(--card)) }

.banner { padding: 1.25rem; border: 1px solid color-mix(in srgb, var(--tone) 35%, var(--card)); border-radius: 10px }
.banner > * + * { margin-top: .6rem }
.verdict { display: flex; align-items: center; gap: .65rem; color: var(--tone); font-size: 1.5rem; font-weight: 700; line-height: 1.2 }
.verdict .glyph { flex: none; width: 2rem; border-radius: 50%; background: var(--tone); color: var(--card); font-size: 1.1rem; line-height: 2rem; text-align: center }
.summary { font-size: 1.05rem }
.banner li + li { margin-top: .25rem }
.next { display: flex; align-items: baseline; gap: .6rem }
.next code { min-width: 0; padding: .25rem .6rem; border: 1px solid var(--line); border-radius: 6px; background: var(--card); user-select: all }

.tiles { display: flex; flex-wrap: wrap; gap: .75rem; font-size: .875rem }
.tiles .card { flex: 1 1 9.5rem; min-width: 0; padding: .875rem 1rem }
.figure { font-size: 1.6rem; font-weight: 600; line-height: 1.35; letter-spacing: -.02em }
.figure .glyph { margin-left: .4rem; font-size: 1rem; vertical-align: .2em }

.badge { display: inline-flex; max-width: 100%; overflow: clip; gap: .35rem; padding: .05rem .55rem; border-radius: 1rem; color: var(--tone); font-size: .8rem; font-weight: 600; white-space: nowrap }
.marks { display: inline-flex; flex-wrap: wrap; gap: 3px }
.marks > * { width: 1.4rem; border-radius: 4px; color: var(--tone); font-size: .8rem; font-weight: 700; line-height: 1.4rem; text-align: center }
.marks > .bad { background: var(--tone); color: var(--card) }
.callout { display: grid; grid-template-columns: 1rem minmax(0, 1fr); gap: .4rem; padding: .65rem .875rem; border-radius: 8px }

table { width: 100%; border-collapse: collapse }
th, td { padding: .5rem .75rem; text-align: left; vertical-align: baseline }
th { color: var(--muted); font-size: .8rem; font-weight: 600 }
tbody tr { border-top: 1px solid var(--line) }
tr > :first-child { padding-left: 0 }
tr > :last-child { padding-right: 0 }
.right { text-align: right; white-space: nowrap }

.facts { display: grid; grid-template-columns: 9.5rem minmax(0, 1fr); gap: .5rem 1.25rem; align-items: baseline }
.facts > div { display: contents }
.side-by-side { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr)); gap: .75rem }
.facts dt, .side-by-side dt { font-size: .875rem }
.disclosure > summary { color: var(--accent) }
.disclosure > .stack { margin-top: .75rem }

.text, .source { border: 1px solid var(--line); border-radius: 6px; background: var(--inset) }
.text { max-height: 24rem; padding: .5rem .75rem; overflow-y: auto; white-space: pre-wrap; font: .85rem/1.6 var(--mono) }
.text:empty::before { content: "(empty)"; color: var(--muted) }
.source { padding: .5rem .75rem .5rem 3.25rem }
.source > li::marker { color: var(--muted); font: .75rem var(--mono) }
.source > li > code { white-space: pre-wrap }
.remark > .disclosure > summary { color: inherit }
.remark { margin: .25rem 0 .5rem; padding: .4rem .6rem; border: 1px solid var(--line); border-radius: 6px; background: var(--card) }

row-list { display: block }
row-list:not(:defined) :is(.filters, button) { display: none }
row-list:not(:defined) output::after { content: ". Searching and paging need JavaScript." }
.filters, .pager { display: flex; align-items: center; gap: .5rem }
.filters { margin-bottom: .75rem }
.filters input { flex: 1; min-width: 0 }
.filters select { max-width: 50% }
.filters > *, .pager button { height: 2.25rem; padding: 0 .75rem; border: 1px solid var(--line); border-radius: 6px; background: var(--inset) }
.pager { margin-top: .75rem }
.pager output { flex: 1; color: var(--muted); font-size: .875rem }
.pager button:disabled { opacity: .45 }
.rows > details + details { border-top: 1px solid var(--line) }
.rows > details > summary { display: flex; align-items: center; gap: .25rem .6rem; padding: .5rem .4rem }
.rows > details > summary:hover { background: var(--inset) }
.rows > details > summary::-webkit-details-marker { display: none }
.rows > details > summary::before { content: ""; flex: none; width: .4rem; height: .4rem; border: solid var(--muted); border-width: 0 1.5px 1.5px 0; rotate: -45deg }
.rows > details[open] > summary::before { rotate: 45deg }
.rows > details > summary > .badge { flex: none; min-width: 5.25rem }
.rows > details > summary > b { min-width: 6.5rem }
.rows > details > .stack { padding: .25rem .4rem 1.1rem 1.4rem }
.preview { flex: 1; min-width: 0; overflow: hidden; color: var(--muted); text-overflow: ellipsis; white-space: nowrap }
.aside { margin-left: auto }
.aside .score { display: inline-block; min-width: 2.9rem; text-align: right }

@media (max-width: 40rem) {
  .banner { padding: 1rem }
  table { font-size: .85rem }
  th, td { padding: .5rem .3rem }
  .right { white-space: normal }
  .facts, .facts > div { display: block }
  .facts > div + div { margin-top: .5rem }
  .rows > details > summary { flex-wrap: wrap; padding-inline: 0 }
  .rows > details > summary > b { flex: 1 1 5rem; min-width: 0 }
  .rows > details > .stack { padding-inline: 0 }
  .rows article.card { padding-inline: 0; border-width: 1px 0 0; border-radius: 0 }
  .preview { flex-basis: 100%; order: 1; padding-left: 1rem }
  .preview:empty { display: none }
}
`;
