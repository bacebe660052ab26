import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { HostError } from "../core/errors.js";
import { packageFile } from "../core/package.js";
import { SNAPSHOT_ELEMENT } from "./snapshot.js";

export interface Page {
  readonly html: string;
  /** Allows the page's own script and style, by hash, and nothing else. */
  readonly policy: string;
}

function builtFile(name: string): string {
  const path = packageFile("dist", "viewer", name);
  if (!existsSync(path)) throw new HostError("the viewer is not built: run `npm run build`");
  return readFileSync(path, "utf8");
}

const hashSource = (text: string): string => `'sha256-${hash("sha256", text, "base64")}'`;
const escapeHtml = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** The whole viewer as one document. With a report's content it needs no server, and may reach none. */
export function viewerPage(report?: { readonly snapshot: string; readonly fallback: string }): Page {
  const script = builtFile("viewer.js");
  const style = builtFile("viewer.css");
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(script)}`,
    `style-src ${hashSource(style)}`,
    `connect-src ${report ? "'none'" : "'self'"}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ledgergym</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<div id="app"></div>
<noscript><pre>${escapeHtml(report?.fallback ?? "The viewer needs JavaScript.")}</pre></noscript>
${report ? `<script type="text/plain" id="${SNAPSHOT_ELEMENT}">${report.snapshot}</script>` : ""}
<script type="module">${script}</script>
</body>
</html>
`;
  return { html, policy };
}
