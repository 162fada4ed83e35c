export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --panel: #f5f6f8; --line: #dcdfe5; --text: #1b2028; --muted: #5b6472;
  --main: #2f6fd0; --second: #7a55c7; --third: #0b8a96; --wait: #c9760b; --bad: #cc2f3a; --good: #1c7f49; --idle: #9aa3b0; }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171c; --panel: #1e232b; --line: #333b47; --text: #e6e9ee; --muted: #9fa9b8;
    --main: #6aa5f8; --second: #b197f0; --third: #4cc9d4; --wait: #f0a843; --bad: #f7737c; --good: #58c98a; --idle: #66707e; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 60rem; padding: 2rem 1.25rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 1.5rem; line-height: 1.3; margin: .25rem 0 .5rem; }
h2 { font-size: 1.1rem; margin: 2.25rem 0 .5rem; }
h3 { font-size: 1rem; margin: 1.25rem 0 .25rem; }
p, ul { margin: .4rem 0; }
ul { padding-left: 1.2rem; }
article + article { margin-top: 3rem; padding-top: 2rem; border-top: 1px solid var(--line); }
.muted, footer, .legend { color: var(--muted); font-size: .87rem; }
footer { margin-top: 3rem; }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr)); gap: .6rem; margin: 1.25rem 0; }
.card { background: var(--panel); border-radius: 8px; padding: .7rem .9rem; }
.card b { display: block; font-size: 1.45rem; font-variant-numeric: tabular-nums; }
.note { border-left: 4px solid var(--tone, var(--idle)); background: var(--panel); border-radius: 0 8px 8px 0; padding: .35rem .9rem; margin: .5rem 0; }
.main { --tone: var(--main); } .second { --tone: var(--second); } .third { --tone: var(--third); } .wait { --tone: var(--wait); }
.bad { --tone: var(--bad); } .good { --tone: var(--good); } .idle { --tone: var(--idle); }
.toned { color: var(--tone); font-weight: 600; }
.toned.idle, .toned.wait { color: color-mix(in srgb, var(--tone) 55%, var(--text)); }
svg:not(.box) { display: block; width: 100%; overflow: visible; }
svg rect, svg circle { fill: var(--tone); }
svg line { stroke: var(--tone, var(--line)); }
svg text { fill: var(--tone, var(--muted)); font-size: 12px; }
.bars { display: grid; grid-template-columns: minmax(0, 19rem) 1fr max-content; gap: .15rem .75rem; align-items: center; font-size: .9rem; }
.bars > .label { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.value, .number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.plot { padding: 0 1.25rem 0 2rem; }
.flame { margin: .5rem 0; }
.flame .scroll { max-height: 38rem; overflow-y: auto; }
.flame .scroll > svg { min-width: 44rem; outline: none; }
.flame .scroll:has(:focus-visible) { outline: 2px solid var(--main); outline-offset: 2px; }
.flame text { fill: var(--text); }
.flame rect { stroke: var(--page); }
.flame .narrow text, .flame .outside { display: none; }
.flame .narrow rect { stroke: none; }
.flame .caller, .flame .unmatched { opacity: .4; }
.flame .matched rect { fill: #e83fb8; fill-opacity: .6; }
.flame :focus-visible .selected rect { stroke: var(--text); stroke-width: 4; }
.flame [tabindex] .box { cursor: pointer; }
.flame .controls { display: flex; flex-wrap: wrap; gap: .5rem; align-items: center; margin-bottom: .5rem; }
.flame input, .flame button { font: inherit; font-size: .87rem; padding: .2rem .6rem; }
.flame [role=status] { min-height: 3em; }
.legend i { display: inline-block; width: .7em; height: .7em; border-radius: 2px; background: var(--tone); margin-right: .35em; }
.legend span { margin-right: 1em; white-space: nowrap; display: inline-block; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-size: .87rem; min-width: 100%; margin: .4rem 0; overflow-wrap: normal; }
th, td { text-align: left; padding: .3rem .6rem; border-bottom: 1px solid var(--line); vertical-align: top; }
th { color: var(--muted); font-weight: 600; }
th.number { white-space: normal; }
h3 .muted { font-weight: 400; display: inline-block; }
td.long { overflow-wrap: anywhere; min-width: 16rem; }
mark { background: color-mix(in srgb, var(--main) 16%, transparent); color: inherit; padding: 0 .2em; border-radius: 3px; scroll-margin: 30vh 2rem; }
tr:has(:target) { background: color-mix(in srgb, var(--wait) 14%, transparent); }
mark:target { outline: 2px solid var(--main); }
.plot + details { margin-top: .75rem; }
.nested { margin-left: 1.5em; }
.tall > .scroll { max-height: 32rem; overflow-y: auto; }
.tall th { position: sticky; top: 0; background: var(--page); }
details { border-top: 1px solid var(--line); padding: .45rem 0; }
summary { cursor: pointer; }
pre { background: var(--panel); border-radius: 8px; padding: .75rem; font-size: .8rem; overflow-x: auto; }
@media (max-width: 40rem) {
  body { padding: 1.25rem 1rem; }
  h1 { font-size: 1.25rem; }
  .bars { grid-template-columns: 1fr max-content; row-gap: 0; }
  .bars > .label { grid-column: 1 / -1; margin-top: .3rem; }
}`;
