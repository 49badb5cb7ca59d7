// Makes histories, serves them and opens Chromium on them. HEARSAY names the program.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";

const program = process.env.HEARSAY ?? "hearsay";
export const scratch = mkdtempSync(join(tmpdir(), "hearsay-test-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @param {string[]} words */
export const hearsay = (...words) => execFileSync(program, words, { cwd: scratch, encoding: "utf8" });

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
export const closeBrowser = () => browser.close();

/**
 * Serves the histories for the length of one test, and fails it on any error in the console or request elsewhere.
 * @param {import("node:test").TestContext} context
 * @param {string[]} histories
 */
export async function explore(context, ...histories) {
  const server = spawn(program, ["serve", ...histories, "--port", "0"], {
    cwd: scratch,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const url = /http:\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "";
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || complaints.push(`asked for ${request.url()}`));
  context.after(async () => {
    await page.close();
    server.kill("SIGINT");
    const [status] = await once(server, "exit");
    if (status !== 0 || complaints.length) throw new Error(`exit ${status}; ${complaints.join("; ")}`);
  });
  await page.goto(url);
  return { page, url };
}
