import { createHash } from "node:crypto";
import { Markup, markup } from "./markup.ts";

const commonStyle = `
:root {
  color-scheme: light dark;
  --text: light-dark(#1f2328, #e6edf3); --quiet: light-dark(#59636e, #9ea7b3);
  --page: light-dark(#fff, #0d1117); --panel: light-dark(#f6f8fa, #161b22); --line: light-dark(#d1d9e0, #30363d);
  --good: light-dark(#116329, #56d364); --bad: light-dark(#a40e26, #ff9492); --unsure: light-dark(#7d4e00, #e3b341);
  --bad-fill: light-dark(#ffebe9, #3a1519); --unsure-fill: light-dark(#fff8c5, #2e2508);
}
body { margin: 0 auto; padding: 1.5rem; max-width: 110rem; font: 14px/1.45 system-ui, sans-serif; color: var(--text); background: var(--page); }
h1 { margin: 0; font-size: 1.5rem; }
p, small { color: var(--quiet); }
form { display: flex; flex-wrap: wrap; gap: .5rem 1.25rem; align-items: center; margin: 1rem 0; }
input, select, button { font: inherit; max-width: 14rem; }
.pass, .conformant { color: var(--good); }
.fail, .failing { color: var(--bad); }
.gap, .partial { color: var(--unsure); }
.none { color: var(--quiet); }
:focus-visible { outline: 2px solid light-dark(#0969da, #58a6ff); outline-offset: 2px; }
.message { white-space: pre-wrap; }
figure { margin: .5rem 0; }
figcaption { color: var(--quiet); }
pre { margin: 0; padding: .5rem; background: var(--panel); border-radius: .3rem; white-space: pre-wrap; }
@media (max-width: 40rem) { body { padding: .75rem; } }`;

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** A page that loads nothing, and runs no style or script but these. */
export function htmlPage(title: string, content: Markup, assets: { style: string; script: string }): string {
  const style = commonStyle + assets.style;
  const policy = `default-src 'none'; style-src ${hashOf(style)}; script-src ${hashOf(assets.script)}`;
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}</title>
<style>${new Markup(style)}</style>
<main>
<h1>${title}</h1>
${content}
</main>
<script>${new Markup(assets.script)}</script>
</html>
`.text;
}

export function figure([title, text]: [title: string, text: string]): Markup {
  return markup`<figure><figcaption>${title}</figcaption><pre>${text}</pre></figure>`;
}
