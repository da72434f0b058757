export const CHAT_STYLES = `
.chat > div > dt > b { margin-right: .3rem; color: var(--ink) }
.chat > div > dd > * + * { margin-top: .35rem }
.chat > div > dd > .text { width: fit-content; max-width: 100%; border-radius: 10px; font: inherit }
.chat > .user > dd > .text { border-color: color-mix(in srgb, var(--accent) 35%, var(--card)); background: color-mix(in srgb, var(--accent) 10%, var(--card)) }
.chat > .user:not(:first-child) > * { margin-top: .6rem }

.fold { padding: .3rem .75rem; border: 1px dashed color-mix(in srgb, var(--muted) 50%, var(--card)); border-radius: 6px; font-size: .85rem }
.fold > summary { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.fold > b, .fold > summary > b { margin-right: .25rem; color: var(--muted) }
.text + .fold { margin-top: .35rem }
.fold > .stack { margin: .4rem 0 }
.fold .facts { grid-template-columns: 6rem minmax(0, 1fr) }
.fold code { font-size: .8rem }

.numbered { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: .35rem .5rem; align-items: baseline; padding: 0 }
.numbered > li { display: contents }
.numbered > li::before { content: attr(value); color: var(--muted); font-size: .8rem; text-align: right }
`;
