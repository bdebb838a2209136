/* The report's style sheet. It holds no "<" and no "&", so that the page is XML too. */
#include "report/report_private.h"

/* clang-format off */
static const char *const RULES[] = {
    /* The colours. Print always gets the light ones. */
    ":root{color-scheme:light dark;--paper:#fff;--panel:#f3f4f7;--ink:#1c1f26;--dim:#586070;",
        "--rule:#d7dae2;--link:#0b57b8;--short:#9a4a00}",
    "@media screen and (prefers-color-scheme:dark){:root{--paper:#14161c;--panel:#20242e;",
        "--ink:#e8eaf0;--dim:#a3aaba;--rule:#373d4b;--link:#8ab8ff;--short:#ffbe6b}}",
    ".good{--tone:#0b7a55;--on:#fff}",
    ".warn{--tone:#ffc23d;--on:#1c1f26}",
    ".bad{--tone:#c4183c;--on:#fff}",
    ".plain{--tone:var(--rule);--on:var(--ink)}",
    ".step{--tone:#0b57b8;--on:#fff}",

    /* Text. */
    "*{box-sizing:border-box;-webkit-print-color-adjust:exact;print-color-adjust:exact}",
    "body{max-width:76rem;margin:0 auto;padding:0 clamp(.8rem,3vw,2rem) 1.5rem;",
        "background:var(--paper);color:var(--ink);font:1rem/1.45 system-ui,sans-serif;",
        "overflow-wrap:anywhere}",
    "h1{margin:0;font-size:2rem;line-height:1.2}",
    "h2{margin:2rem 0 .5rem;padding-top:1rem;border-top:1px solid var(--rule)}",
    "h3{margin:1rem 0 .3rem;font-size:1rem}",
    "h2,h3,.legend{break-after:avoid}",
    "a,summary{color:var(--link)}",
    "summary{cursor:pointer;padding:.2rem 0}",
    "small,code,caption,figcaption,footer,.aside{color:var(--dim);font-size:.875rem;",
        "font-weight:400}",
    "code{font-size:.8rem}",
    "footer{margin-top:2rem}",

    /* The table of contents stays in view. */
    "html{scroll-padding-top:2.5rem}",
    "nav{position:sticky;top:0;z-index:3;display:flex;gap:1.2rem;margin-bottom:1rem;",
        "padding:.5rem 0;overflow-x:auto;border-bottom:1px solid var(--rule);",
        "background:var(--paper);font-size:.875rem;white-space:nowrap}",
    "nav a{text-decoration:none}",

    /* The summary. */
    ".cards{display:grid;gap:.75rem;margin:1rem 0;",
        "grid-template-columns:repeat(auto-fit,minmax(13rem,1fr))}",
    ".card{padding:.7rem 1rem;border-left:.4rem solid var(--tone);border-radius:.4rem;",
        "background:var(--panel);color:inherit;text-decoration:none}",
    ".card b{display:block;font-size:1.6rem}",
    "table{width:100%;border-collapse:collapse;font-size:clamp(.75rem,3vw,1rem)}",
    "caption{text-align:left}",
    "th,td{padding:.35rem .25rem;border-bottom:1px solid var(--rule);text-align:right;",
        "overflow-wrap:normal}",
    "th:first-child{min-width:6em;text-align:left;overflow-wrap:anywhere}",
    ".wide{margin-bottom:1rem;overflow-x:auto}.wide th[scope=row]{overflow-wrap:normal;font-weight:400}",
    ".least{font-weight:700}",
    ".short{color:var(--short);font-weight:600}",

    /* Lists. */
    ".beside,.plans{--least:26rem;display:grid;gap:1rem;align-items:start;",
        "grid-template-columns:repeat(auto-fit,minmax(min(100%,var(--least)),1fr))}",
    ".plans{--least:clamp(16rem,34rem*var(--shape),26rem)}",
    ".note{display:flex;gap:.6rem;align-items:baseline;padding:.3rem 0;",
        "border-bottom:1px solid var(--rule);scroll-margin:30vh}",
    ".note:target{background:var(--panel)}",
    ".note small{display:inline-block}",
    "details.whole{margin-top:.8rem}",
    ".beside>:nth-child(2){position:sticky;top:2.8rem}",
    ".note>div{flex:1}.goals{columns:20rem;font-size:.875rem}.goals b{font-weight:400}",
    ".mark{flex:none;padding:0 .3em;border-radius:.3em;background:var(--tone);",
        "color:var(--on);font-size:.75rem;font-weight:700;text-decoration:none;",
        "white-space:nowrap}",

    /* Plans. */
    ".store{position:absolute;width:0;height:0}",
    "figure{margin:0;padding:.5rem .75rem;border-radius:.4rem;background:var(--panel);",
        "break-inside:avoid}",
    ".plan{position:relative;max-width:calc(40rem*var(--shape));margin:0 auto 1.2rem}",
    ".plan svg{display:block;width:100%}",
    "use.other{opacity:.16;filter:grayscale(1)}",
    "polyline{fill:none;stroke:var(--tone);stroke-width:3;stroke-linejoin:round;",
        "vector-effect:non-scaling-stroke}",
    "polyline.good{stroke:var(--ink);stroke-width:2}",
    "use.subdued{opacity:.45}",
    "polyline.step{stroke:var(--ink);stroke-width:2}",
    "polyline.teleport{stroke-dasharray:3 5}",
    "polyline.bad{stroke:#ff28c8}",
    ".plan i{position:absolute;transform:translate(-50%,-50%)}",
    /* A mark stands on a pin, so that it does not hide the gap that it points to. */
    ".plan .mark{position:absolute;z-index:1;transform:translate(-50%,calc(-100% - 10px));",
        "font-size:.65rem;box-shadow:0 0 0 1px #fff,0 0 0 2px #000;scroll-margin:40vh}",
    ".plan .mark::after{content:'';position:absolute;top:100%;left:calc(50% - 2px);",
        "width:4px;height:10px;border:1px solid #000;border-top:0;background:#fff}",
    ".plan .mark:hover,.plan .mark:target{z-index:2;font-size:1rem;",
        "outline:3px solid var(--link)}",
    ".scale{position:absolute;top:100%;left:0;border-top:2px solid var(--dim);",
        "color:var(--dim);font-size:.75rem;white-space:nowrap}",
    ".legend{display:flex;flex-wrap:wrap;gap:.1rem 1rem;font-size:.875rem}",
    ".legend span{display:flex;gap:.35rem;align-items:center}",
    ".legend.stages{flex-direction:column;margin:0}",
    "i{flex:none;width:.9rem;height:.9rem}",
    "i.other{background:#8884}",
    "i.goal,i.caution,i.start{width:.55rem;height:.55rem;border:1px solid #000}",
    "i.goal{border-radius:50%;background:#ff5c7c}",
    "i.caution{background:#ffc23d}",
    "i.start{width:.85rem;height:.85rem;border-width:3px;border-radius:50%;background:#fff}",

    /* The plan of the whole level. Its colours are for the ground, which is light in any theme. */
    "#overview{display:flex;flex-wrap:wrap;gap:0 1rem;align-items:start}",
    "#overview figure{flex:1 1 30rem}",
    "#overview .plan{max-width:calc(45rem*var(--shape))}",
    "#overview .legend{flex:1 1 11rem;gap:.35rem 1rem;margin:.5rem 0}",
    "@media (min-width:50rem){#overview .legend{flex:0 0 11rem;flex-direction:column}}",
    "#overview .legend i{margin:0 .2rem;border:1px solid #000}",
    "#overview .legend .symbol{flex:none;width:1.3rem}",
    ".symbol{fill-rule:evenodd;stroke:#000;stroke-width:2;stroke-linejoin:round}",
    ".plan .symbol{position:absolute;width:var(--size);transform:translate(-50%,-50%)}",
    ".symbol.spawn{--size:1.4rem;fill:#00c48c}",
    ".symbol.exit{--size:1.7rem;fill:#fff;stroke-width:1.6}",
    ".symbol.key{--size:1.6rem;fill:#ffc400;stroke-width:1.6}",
    ".symbol.button{--size:.6rem;fill:#fff;stroke-width:3.5}",
    ".symbol.teleporter{--size:1rem;fill:#cc79e7}",
    ".symbol.monster{--size:.85rem;fill:#e8431f}",
    ".symbol.item{--size:.7rem;fill:#56c4ff;stroke-width:2.5}",
    "#overview rect{stroke-width:3;vector-effect:non-scaling-stroke}",
    "rect.door{fill:#1f5fe040;stroke:#1f5fe0}",
    "#overview rect.locked{fill:#e08a00;stroke:#e08a00;stroke-width:7}",
    "#overview rect.lift{fill:#9a4fd040;stroke:#9a4fd0;stroke-width:2;stroke-dasharray:3 2}",
    ".plan b{position:absolute;padding:0 .25em;border-radius:.25em;background:#1c1f26e0;",
        "color:#fff;font-size:.75rem;line-height:1.3;white-space:nowrap;pointer-events:none}",
    ".plan b.right{transform:translate(.8rem,-50%)}",
    ".plan b.left{transform:translate(calc(-100% - .8rem),-50%)}",
    ".plan b.below{transform:translate(-50%,.8rem)}",
    ".plan b.above{transform:translate(-50%,calc(-100% - .8rem))}",

    /* In print, collapsed lists are expanded. */
    "@media print{:root{font-size:12px}nav{display:none}.agent{break-before:page}",
        ".note,.legend{break-inside:avoid}.plan{max-width:calc(32rem*var(--shape))}",
        ".plans,.beside{grid-template-columns:repeat(auto-fit,minmax(45%,1fr))}",
        "@supports selector(::details-content){::details-content{content-visibility:visible}",
        ".lists>details:not(.whole)>summary{display:none}}}",
};
/* clang-format on */

void bn_report_add_style(const BnReport *report) {
    GString *page = report->page;
    g_string_append(page, "<style>\n");
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++) g_string_append_printf(page, "%s\n", RULES[i]);
    bn_report_add_highlights(report);
    g_string_append(page, "</style>\n");
}
