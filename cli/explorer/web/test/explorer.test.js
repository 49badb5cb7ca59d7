import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { closeBrowser, explore, hearsay, scratch } from "./harness.js";

after(closeBrowser);
hearsay("simulate", "town", "--until", "1875");

/**
 * @param {import("playwright-core").Page} page
 * @param {string} text
 */
async function runQuery(page, text) {
  await page.getByRole("link", { name: "Sift", exact: true }).click();
  await page.getByLabel("Sift query").fill(text);
  await page.getByRole("button", { name: "Run" }).click();
}

test("from the front page to a story, a person, an earlier date, a cause, a query and an export", async (context) => {
  const files = () => execFileSync("sh", ["-c", "cksum town/*"], { cwd: scratch, encoding: "utf8" });
  const before = files();
  const { page } = await explore(context, "town");
  await page.locator(".map rect").first().waitFor();
  await page.locator(".card", { hasText: "unrequited love" }).getByText("Read the story").click();

  const person = page.locator('.prose a[href*="entity/person"]').first();
  await person.click();
  await page.getByRole("heading", { name: "Over time" }).waitFor();
  await page.getByLabel("As of").fill("1860");
  await page.getByLabel("As of").press("Enter");
  await page.getByRole("heading", { name: "As of 1860-12-31" }).waitFor();

  await page.goto(page.url().replace(/#.*/, "#/events?kind=marriage&from=1860"));
  await page.locator(".lines .why").first().click();
  await page.locator(".node:not(.focus)").getByText("+ causes").first().click();
  assert.match(page.url(), /open=c\d+\.e\d+\.c\d+/);

  await runQuery(page, 'pattern wed({?a, ?b}) { marriage(spouses: ?a, spouses: ?b), ?a != ?b tell "{?a} wed {?b}." }');
  const story = await page.locator(".matches .told").first().innerText();
  await page.getByRole("button", { name: "Keep" }).first().click();
  await page.getByRole("link", { name: "Collection (1)" }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Dossier").click()]);
  assert.ok(readFileSync(await download.path(), "utf8").includes(story.split(" wed ")[0] ?? story));
  assert.equal(files(), before);
});

test("the slider moves the map and the residents, and its date is in the address", async (context) => {
  const { page } = await explore(context, "town");
  await page.getByRole("slider").press("Home");
  const { population } = JSON.parse(hearsay("show", "town", "--at", "1839-06-21", "--format", "json"));
  await page.getByText(`resident ${population} people`, { exact: true }).waitFor();
  assert.match(page.url(), /at=1839-06-21/);
});

test("a mind shows what is false, and a claim how it spread", async (context) => {
  const { page, url } = await explore(context, "town");
  const query = "find ?p where resident(?p), ?p.age > 50 limit 1";
  await page.goto(`${url}#/entity/${JSON.parse(hearsay("sift", "town", "-e", query, "--format", "jsonl")).p}`);
  await page.locator(".mind details[open] .false a").first().click();
  await page.locator(".spread .node.focus").waitFor();
});

test("the editor completes names and marks a slip in place", async (context) => {
  const { page, url } = await explore(context, "town");
  await page.goto(`${url}#/sift`);
  await page.getByLabel("Sift query").pressSequentially("find ?e where ?e: successi");
  await page.getByRole("option", { name: /^succession/ }).waitFor();
  await page.getByLabel("Sift query").fill("find ?e where ?e: hier()");
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "hier");
});

test("a slow query blocks no other page, and can be cancelled", async (context) => {
  const { page, url } = await explore(context, "town");
  const endless = "find ?n where ?n = count { ?a: any(), ?b: any(), ?c: any(), ?a.year + ?b.year = ?c.year * 3 }";
  const stopped = fetch(`${url}api/sift?ticket=mine`, { method: "POST", body: endless });
  await runQuery(page, endless);
  assert.ok((await (await fetch(`${url}api/events`)).json()).lines.length > 0);
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByText("the query was cancelled").waitFor();
  await fetch(`${url}api/cancel?ticket=mine`);
  assert.ok((await stopped).headers.has("Hearsay-Error"));
});

test("event lists hide routine kinds, and page on", async (context) => {
  const { page, url } = await explore(context, "town");
  const kinds = async (/** @type {string} */ filter) =>
    (await (await fetch(`${url}api/events?from=1870&${filter}`)).json()).lines.map(
      (/** @type {{kind: string}} */ line) => line.kind,
    );
  assert.ok(!(await kinds("")).includes("observation"));
  assert.ok((await kinds("kind=observation")).includes("observation"));
  await page.goto(`${url}#/events?all=on`);
  await page.getByText("Next page").click();
  await page.locator('.lines .why[href$="event/101"]').waitFor();
});

test("a fork is set beside its parent", async (context) => {
  hearsay("fork", "town", "other", "--at", "1870", "--days-per-year", "4");
  const { page } = await explore(context, "town", "other");
  await page.getByRole("link", { name: "Compare" }).click();
  await page.getByText(/They part after [\d,]+ events/).waitFor();
});

for (const [name, setting] of Object.entries({
  islands: "islands",
  crabs: fileURLToPath(new URL("../../../../examples/automata/crabs.world", import.meta.url)),
})) {
  test(`it explores the ${name}`, async (context) => {
    hearsay("simulate", name, "--setting", setting, "--steps", "60");
    const { page } = await explore(context, name);
    await page.locator(".roster[open] a").first().click();
    await page.getByText("Every event about").click();
    await page.locator(".lines .why").first().click();
    await page.locator(".node.focus").waitFor();
  });
}

test("markup in an imported name shows as text", async (context) => {
  const name = `<img src=x onerror="console.error('ran')"> & </title><b>Bold</b>`;
  const records = [
    { entity: "person:1", name, x: 1, y: 2 },
    { entity: "person:2", name: "Plain", x: 3, y: 4 },
    { date: "1900-01-01", kind: "<i>greet</i>", actor: "person:1", target: "person:2" },
  ];
  writeFileSync(join(scratch, "log.jsonl"), records.map((record) => JSON.stringify(record)).join("\n"));
  hearsay("import", "marked", "log.jsonl");
  const { page } = await explore(context, "marked");
  await page.locator(".roster").getByText(name).click();
  await page.getByRole("heading", { name }).waitFor();
  await page.goBack();
  await page.locator(".map rect").first().waitFor();
  assert.equal(await page.locator("main img, .map svg b").count(), 0);
});

test("it listens on loopback, refuses other sites, and serves no file that a request names", async (context) => {
  const { url } = await explore(context, "town");
  assert.match(url, /^http:\/\/127\.0\.0\.1:/);
  const status = async (/** @type {string} */ path, headers = {}) => {
    const [response] = await once(get(url, { path, headers }), "response");
    response.resume();
    return response.statusCode;
  };
  assert.equal(await status("/api/histories"), 200);
  assert.equal(await status("/api/histories", { Host: "elsewhere.example" }), 403);
  assert.equal(await status("/api/histories", { Origin: "http://elsewhere.example" }), 403);
  assert.equal(await status("/api/histories", { "Sec-Fetch-Site": "cross-site" }), 403);
  for (const path of ["/town/HEARSAY", "/../town/HEARSAY", "/%2e%2e/town/HEARSAY"])
    assert.equal(await status(path), 404);
});
