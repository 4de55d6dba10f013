// What is refused, what stays text, and that no draft is lost.

import { closeSync, ftruncateSync, openSync } from "node:fs";
import { createServer } from "node:http";
import { expect, inspect, press, test, unfold, visit } from "./adjutant.js";

/** A browser reports each refused request on its console. */
function expectRefusals(adjutant, statuses) {
  expect([...new Set(adjutant.errors.splice(0).map((error) => error.match(/status of (\d+)|ERR_\w+/)?.at(1) ?? "offline"))].sort()).toEqual(statuses);
}

async function planner(adjutant) {
  const { id, links } = adjutant.campaign();
  adjutant.run("auto", id, "--until", "next-week");
  const page = await adjutant.open(links.allies);
  await unfold(page, "notes");
  return { id, links, page, notes: page.getByLabel("For your pilots") };
}

test("a wrong or revoked link opens nothing", async ({ adjutant }) => {
  const { links } = adjutant.campaign();
  const wrong = await adjutant.open(links.allies.replace(".allies.", ".referee."));
  await expect(wrong.locator("main")).toContainText("this link is wrong");
  await inspect(wrong, "wrong-link");
  const [axis, referee] = [await adjutant.open(links.axis), await adjutant.open(links.referee)];
  await unfold(referee, "links");
  await press(referee.locator(".links li", { hasText: "Axis commander" }), "Replace");
  await expect(axis.locator("main")).toContainText("has been replaced");
  await expect(referee.getByLabel("Link: Axis commander")).not.toHaveValue(links.axis);
  expectRefusals(adjutant, ["404"]);
});

test("another site cannot post with a link that it has learnt", async ({ adjutant }) => {
  const { id, links } = adjutant.campaign();
  const form = `<form method="post" action="${links.organiser}/api/rehearsal"><button>Go</button></form>`;
  const site = createServer((_, response) => response.setHeader("content-type", "text/html").end(form));
  await new Promise((ready) => site.listen(0, "127.0.0.1", ready));
  const page = await adjutant.open(`http://localhost:${site.address().port}`);
  await page.evaluate((url) => fetch(url, { method: "POST", mode: "no-cors", body: '"capitulate"' }).catch(() => {}), `${links.axis}/api/actions`);
  await press(page, "Go");
  await expect(page.locator("main")).toContainText("another site");
  site.close();
  expect(adjutant.run("status", id).phase).toBe("layout");
  expectRefusals(adjutant, ["403"]);
});

test("a stale form is refused, and keeps its draft", async ({ adjutant }) => {
  const { id, links, page, notes } = await planner(adjutant);
  await page.route("**/api/live", (route) => route.fulfill({ contentType: "text/event-stream", body: "retry: 600000\n\n" }));
  await page.reload();
  await unfold(page, "notes");
  await notes.fill("Mind the flak.");
  await page.request.post(`${links.referee}/api/actions`, { data: { "allow-short-team": { side: "allies" } } });
  await press(page, "Hand in the plan");
  await expect(page.locator("#toast")).toContainText("the game has moved on");
  expect(adjutant.run("status", id).awaited).toEqual(["allies", "axis"]);
  await expect(page.locator("#news")).toContainText("may fly with a short team");
  await expect(notes).toHaveValue("Mind the flak.");
  await press(page, "Hand in the plan");
  await expect(page.getByRole("heading", { name: "Handed in" })).toBeVisible();
  expectRefusals(adjutant, ["409"]);
});

test("a draft outlasts a network break, a live update and a second window", async ({ adjutant }) => {
  const { links, page, notes } = await planner(adjutant);
  const other = await adjutant.open(links.allies);
  await page.context().setOffline(true);
  await notes.fill("Typed offline");
  await expect(page.locator(".saved")).toHaveText("Not saved");
  await page.context().setOffline(false);
  await expect(page.locator(".saved")).toHaveText("Draft saved");

  await page.request.post(`${links["allies-pilots"]}/api/actions`, { data: { "sign-up": { name: "Kestrel" } } });
  await expect(page.locator("#news")).toContainText("Kestrel signed up");
  await page.keyboard.type(", and on.");
  await expect(notes).toHaveValue("Typed offline, and on.");
  await expect(page.locator(".saved")).toHaveText("Draft saved");

  await unfold(other, "notes");
  await other.getByLabel("For your pilots").fill("From the other window");
  await expect(other.locator("#toast")).toContainText("another window saved this draft");
  await expect(other.getByLabel("For your pilots")).toHaveValue("Typed offline, and on.");
  await press(other, "Undo");
  await expect(other.getByLabel("For your pilots")).toHaveValue("From the other window");
  expectRefusals(adjutant, ["409", "offline"]);
});

test("a file that is too large or of no use is refused", async ({ adjutant }, info) => {
  const { id, links } = adjutant.campaign();
  adjutant.run("auto", id, "--until", "missions");
  const page = await adjutant.open(links.organiser);
  const huge = openSync(info.outputPath("huge.log"), "w");
  ftruncateSync(huge, 2 ** 30 + 1);
  closeSync(huge);
  await page.getByLabel("Drop the server's dcs.log here").setInputFiles(info.outputPath("huge.log"));
  await expect(page.locator("#toast")).toContainText("huge.log: a file may have 1024 MB");
  const dataTransfer = await page.evaluateHandle(() => {
    const files = new DataTransfer();
    files.items.add(new File(["Dear diary"], "notes.txt"));
    return files;
  });
  await page.locator("svg.map").dispatchEvent("drop", { dataTransfer });
  await expect(page.locator("#toast")).toContainText("notes.txt: this is not a dcs.log");
  expect(adjutant.run("status", id).tallies).toEqual({ allies: null, axis: null });
  expectRefusals(adjutant, ["400"]);
});

test("markup in a name stays text", async ({ adjutant }) => {
  const MARKUP = `"><img src=x onerror=alert(1)></textarea>[a](b)`;
  const { id, links } = adjutant.campaign((rules) => rules.replace('"Shell Game"', `'${MARKUP}'`).replaceAll("cards = 3", "cards = 15"));
  const page = await adjutant.open(`${links.allies}/pilots`);
  const isText = async () => {
    await expect(page.locator("main")).toContainText(MARKUP);
    await expect(page.locator("main img, main a[href=b]")).toHaveCount(0);
  };
  await page.getByLabel("Your name in DCS").fill(MARKUP);
  await press(page, "Sign up");
  await isText();
  for (const tab of ["Diary", "Rules", "Forces"]) await visit(page, tab).then(isText);
  adjutant.run("auto", id, "--until", "next-week");
  await visit(page, "Map room");
  await unfold(page, "notes");
  await page.getByLabel("For your pilots").fill(MARKUP);
  await expect(page.locator(".saved")).toHaveText("Draft saved");
  await page.reload();
  await expect(page.locator("textarea")).toHaveValue(MARKUP);
  await isText();
});
