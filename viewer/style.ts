/** On top of the reports' style. */
export const VIEWER_STYLE = `
body { max-width: 66rem; padding-top: 1.5rem; }
a { color: var(--main); }
.top { display: flex; justify-content: space-between; gap: 1rem; align-items: baseline; }
.top > a { white-space: nowrap; }
.note { padding: .6rem .9rem; font-size: .9rem; }
nav { position: sticky; top: 0; z-index: 1; background: var(--page); display: flex; flex-wrap: wrap; align-items: center;
  gap: .25rem .5rem; margin: 1rem 0; padding: .5rem 0; border-bottom: 1px solid var(--line); }
nav a { color: var(--muted); text-decoration: none; padding: .3rem .7rem; border-radius: 6px; white-space: nowrap; }
nav a[aria-current] { color: var(--text); background: var(--panel); font-weight: 600; }
nav input { margin-left: auto; }
input, select, button { font: inherit; font-size: .9rem; color: inherit; background: var(--page); max-width: 12rem;
  border: 1px solid var(--line); border-radius: 6px; padding: .3rem .6rem; }
button.more { cursor: pointer; max-width: none; margin: .5rem 0; }
.record { border: 1px solid var(--line); border-radius: 8px; padding: .55rem .9rem; margin: .6rem 0; }
.record > header { display: flex; flex-wrap: wrap; align-items: baseline; gap: .15rem .6rem; margin-bottom: .2rem; }
.kind, .when { color: var(--muted); font-size: .8rem; }
.when { margin-left: auto; }
.by-user { background: var(--panel); }
.is-conclusion { border-left: 4px solid var(--main); }
.is-tool_call { border-left: 4px solid var(--second); }
.timeline .is-tool_result, .timeline .is-evidence { margin: .3rem 0 .3rem 1.5rem; }
.is-evidence:not(:has(> details[open])) { display: flex; justify-content: space-between; align-items: baseline; gap: 1rem; padding-block: .25rem; }
.is-evidence:not(:has(> details[open])) > details { flex: none; }
.badge { color: var(--tone); border: 1px solid; border-radius: 1em; padding: 0 .55em; font-size: .78rem; font-weight: 600; white-space: nowrap; }
.badge.idle { color: var(--muted); }
.gap { border: 1px dashed var(--idle); border-radius: 8px; color: var(--muted); font-size: .87rem; padding: .45rem .9rem; margin: .6rem 0; text-align: center; }
.prose { white-space: pre-wrap; line-height: 1.65; }
.prose h3 { margin: .5rem 0 0; }
.prose .blank { height: .5em; }
.prose .item { display: grid; grid-template-columns: minmax(1.1em, max-content) minmax(0, 1fr); gap: .2em; }
.prose .code { background: var(--panel); border-radius: 6px; padding: .5rem .75rem; margin: .4rem 0; }
.code, code { font: .82rem/1.5 ui-monospace, Menlo, Consolas, monospace; white-space: pre-wrap; }
.code { max-height: 28rem; overflow: auto; }
code { background: var(--panel); border-radius: 4px; padding: .1em .3em; }
dl { display: grid; grid-template-columns: fit-content(14rem) minmax(0, 1fr); gap: .1rem 1rem; margin: .2rem 0; align-items: baseline; }
dt { color: var(--muted); font-size: .82rem; }
dd { margin: 0; }
.record details { border: 0; padding: .1rem 0; }
.record summary { color: var(--muted); font-size: .85rem; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
.raw summary { font-size: .78rem; }
.excerpt { font-family: ui-monospace, Menlo, Consolas, monospace; font-size: .78rem; margin-left: .75rem; }
details[open] > summary .excerpt, .drawn h2 { display: none; }
.drawn section { margin: .5rem 0 1rem; }
.cite { display: inline-block; font-size: .72rem; line-height: 1.5; font-weight: 400; text-decoration: none; background: var(--panel);
  border-radius: 1em; padding: 0 .55em; margin: 0 .1em; vertical-align: .1em; }
.cite:hover { text-decoration: underline; }
td { white-space: nowrap; }
td.long { white-space: normal; }
td.cited { outline: 2px solid var(--main); outline-offset: -2px; font-weight: 700; }
iframe { width: 100%; height: 75vh; border: 1px solid var(--line); border-radius: 6px; margin-top: .4rem; }
@media (max-width: 40rem) {
  nav { position: static; }
  nav input { margin-left: 0; }
  dl { grid-template-columns: minmax(0, 1fr); }
}`;
