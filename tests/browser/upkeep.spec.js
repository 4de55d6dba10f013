// What keeps a group playing: deadlines, Discord, stand-ins, rule changes, the lab and backups.

import { once } from "node:events";
import { createServer } from "node:http";
import { PHONE, decide, expect, inspect, press, test, unfold, visit } from "./adjutant.js";

const gamePage = (adjutant, id) => adjutant.open(`${adjutant.admin}/games/${id}`);

test("a deadline is shown in local time, postponed once, and enforced", async ({ adjutant }) => {
  const { id, links } = adjutant.campaign();
  const admin = await gamePage(adjutant, id);
  await press(admin, "Set the pace");
  await expect(admin.locator(".deadline")).toHaveCount(2);
  await inspect(admin, "game-links");

  const page = await adjutant.open(`${links.allies}/settings`, { ...PHONE, timezoneId: "Asia/Tokyo", locale: "en-GB" });
  const due = () => adjutant.run("arrange", id).deadlines.allies.due;
  const first = due();
  const format = new Intl.DateTimeFormat("en-GB", { timeStyle: "short", timeZone: "Asia/Tokyo" });
  await expect(page.locator(".masthead .deadline")).toContainText(format.format(first * 1000));
  await inspect(page, "settings-phone");
  await decide(page, "Postpone");
  expect(due()).toBe(first + 24 * 3600);
  await expect(page.getByRole("button", { name: "Postpone" })).toHaveCount(0);

  await admin.getByLabel("Hours for a decision").fill("0.0008");
  await press(admin, "Set the pace");
  await expect(page.locator("#news")).toContainText("Time ran out for Allied commander");
  await expect(page.locator(".steps [aria-current]")).not.toHaveText("layout");
});

test("a seat goes to a deputy, comes back, and goes to a bot", async ({ adjutant }) => {
  const { id, links } = adjutant.campaign();
  const page = await adjutant.open(`${links.axis}/settings`);
  await decide(page, "Hand it over");
  await page.getByText("QR code").click();
  await inspect(page, "settings-deputy");
  const deputy = await adjutant.open(await page.getByLabel("Link: deputy of Axis commander").inputValue());
  await expect(deputy.locator(".titles")).toContainText("Axis commander");
  await decide(page, "Take it back");
  await expect(deputy.getByText("this link is wrong, or has been replaced")).toBeVisible({ timeout: 30_000 });
  adjutant.errors.length = 0;

  await page.getByLabel("Axis commander").first().selectOption({ label: "a plain bot" });
  await decide(page, "Hand it over");
  expect(adjutant.run("show", id, "--as", "referee").view.awaited).toEqual(["allies"]);
});

test("a webhook is refused until the admin allows its address, and then posts", async ({ adjutant }) => {
  const posted = [];
  const chat = createServer(async (request, response) => {
    posted.push(Buffer.concat(await request.toArray()).toString());
    response.end("{}");
  }).listen(0, "127.0.0.1");
  await once(chat, "listening");
  const origin = `http://127.0.0.1:${chat.address().port}`;
  const page = await adjutant.open(`${adjutant.campaign().links.allies}/settings`);
  const connect = async () => {
    await page.locator("#discord").getByLabel("Allied commander").fill(`${origin}/hook`);
    await press(page, "Connect");
  };
  await connect();
  await expect(page.getByRole("alert")).toContainText("only the admin can allow");
  expect(adjutant.errors.splice(0)).toEqual([expect.stringContaining("400")]);

  const admin = await adjutant.open(`${adjutant.admin}/connect`);
  await admin.getByLabel("Allowed addresses").fill(origin);
  await press(admin, "Allow these");
  await expect(admin.getByRole("alert")).toContainText("Saved");
  await connect();
  await expect(page.getByText("is posted to Discord")).toBeVisible();
  await expect.poll(() => posted.join()).toContain("Your turn: week 1, layout.");
  chat.close();
});

test("rules are edited, tried in the lab and announced", async ({ adjutant }) => {
  const { id, links } = adjutant.campaign((rules) => rules.replace("last_week = 52", "last_week = 12"));
  const page = await adjutant.open(links.organiser);
  await visit(page, "Change the rules");
  await unfold(page, "economy");
  await page.getByLabel("points per building").fill("9");
  await expect(page.locator(".changes")).toHaveText("economy › points per building: 5 → 9");

  await unfold(page, "cards");
  await press(page.locator("#cards"), "Add one");
  await expect(page.locator(".changes li")).toHaveCount(2);
  const card = page.locator("#cards .item").last();
  await card.getByLabel("name").fill("Fresh orders");
  await card.getByLabel("kind").selectOption({ label: "draw" });
  await card.getByLabel("cards").fill("2");
  await expect(page.locator(".changes")).toContainText("Fresh orders: added (copies 1, effect (cards 2, kind draw), value 1)");

  await page.getByLabel("Campaigns under each").selectOption({ label: "200" });
  await press(page, "Try it in the lab");
  await expect(page.getByText("This is a model")).toBeVisible({ timeout: 120_000 });
  await expect(page.locator(".chart")).toHaveCount(6);
  await expect(page.getByRole("row", { name: /Fresh orders/ })).toContainText("±");
  await inspect(page, "lab");
  await decide(page, "Announce it");

  const pilot = await adjutant.open(`${links["axis-pilots"]}/rules`, PHONE);
  await expect(pilot.getByRole("heading", { name: "Changes from week 2" })).toBeVisible();
  await expect(pilot.locator(".changes")).toContainText("5 → 9");
  adjutant.run("auto", id, "--until", "next-week");
  await expect(pilot.locator("#news")).toContainText("The new rules came into force.");
  await expect(pilot.locator("article")).toContainText("Fresh orders");
  await inspect(await adjutant.open(page.url(), PHONE), "lab-phone");
});

test("games are backed up, exported and brought in", async ({ adjutant }) => {
  const page = await gamePage(adjutant, adjutant.campaign().id);
  const [download] = await Promise.all([page.waitForEvent("download"), visit(page, "Export this game")]);
  await visit(page, "Backups");
  await press(page, "Back up now");
  await expect(page.locator(".games")).toContainText("-manual.db");
  await page.locator("input[type=file]").setInputFiles(await download.path());
  await expect(page.getByRole("alert")).toContainText("now among your games");
  await inspect(page, "backups");
  expect(adjutant.run("list").games).toHaveLength(2);
});
