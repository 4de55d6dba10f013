// Starting a campaign, and every page that only shows things.

import { DARK, DESKTOP, PHONE, drag, expect, inspect, middle, press, test, unfold, visit } from "./adjutant.js";

test("the demo is one click from the home page, and plays alone", async ({ adjutant }) => {
  for (const [name, screen] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    const page = await adjutant.open(adjutant.admin, screen);
    await inspect(page, `home-${name}`);
    await press(page, "Try a demo");
    await expect(page.locator(".when")).toContainText(/Week ([4-9]|1\d)/);
    await inspect(page, `plan-${name}`);
    await unfold(page, "bombers");
    await inspect(page, `bombers-${name}`);
    await press(page, "Hand in the plan");
    await press(page, "Confirm");
    await expect(page.getByRole("heading", { name: "Review the results" })).toBeVisible();
    await inspect(page, `model-${name}`);
  }
});

test("the wizard makes a campaign and hands out its links", async ({ adjutant }) => {
  await inspect(await adjutant.open(`${adjutant.admin}/air/new`, PHONE), "wizard-phone");
  const page = await adjutant.open(adjutant.admin);
  await visit(page, "Start a campaign");
  await visit(page, "The Channel");
  await page.getByLabel("Name").fill("Dover patrol");
  await page.getByRole("radio", { name: "Axis" }).check();
  await expect(page.locator("[data-set$='axis.airfield']").first()).toBeVisible();
  await page.locator("[data-set]", { hasText: "Lympne" }).locator(".grip").click();
  await expect(page.locator("#airfields .faults")).toContainText("must be 61 km apart");
  await page.locator("[data-set]", { hasText: "Abbeville" }).locator(".grip").click();
  await expect(page.locator("#airfields summary")).toHaveText(/High Halden · Abbeville Drucat$/);
  await inspect(page, "wizard");
  await unfold(page, "aircraft");
  await expect(page.locator("#aircraft summary")).toContainText("needs the paid Assets Pack");
  for (const side of ["Allied", "Axis"]) await page.getByLabel(`${side} bomber`).selectOption({ label: "A-20G (free)" });
  await expect(page.locator("#aircraft summary")).toContainText("needs no paid pack");
  await inspect(page, "wizard-aircraft");
  await unfold(page, "main-rules");
  await page.getByLabel("Last week").fill("10");
  await unfold(page, "start");
  await page.getByLabel("Axis: Points").fill("250");
  await unfold(page, "players");
  await page.getByLabel("A bot commands the Axis").check();
  await press(page, "Start the campaign");

  await expect(page.locator(".links").first().locator("li")).toHaveCount(7);
  await inspect(page, "links");
  await inspect(await adjutant.open(page.url(), PHONE), "links-phone");
  const [game] = adjutant.run("list").games;
  expect([game.name, adjutant.run("status", game.id)]).toMatchObject(["Dover patrol", { awaited: ["allies"], sides: { axis: { points: 250 } } }]);
  await page.getByRole("link", { name: "Allied commander" }).click();
  await visit(page, "Rules");
  await expect(page.locator(".prose")).toContainText("or after week 10, the side worth more wins");
});

test("what is filled in before the scripts arrive is kept", async ({ adjutant }) => {
  const page = await adjutant.open(adjutant.admin);
  const held = new Promise((hold) => page.route("**/desk.js", hold, { times: 1 }));
  await page.goto(`${adjutant.admin}/air/new`, { waitUntil: "commit" });
  await page.getByLabel("Name").fill("Early bird");
  await unfold(page, "players");
  await page.getByLabel("A bot commands the Axis").check();
  await (await held).continue();
  await expect(page.locator("#players summary")).toContainText("1 bot");
  await press(page, "Start the campaign");
  await expect(page.getByRole("heading", { name: "Early bird" })).toBeVisible();
});

test("a long war's charts, reports and replay", async ({ adjutant }) => {
  const { id, links } = adjutant.campaign();
  for (let week = 1; week < 9; week++) adjutant.run("auto", id, "--until", "next-week");
  adjutant.run("auto", id, "--until", "missions");
  const pages = [["allies", "forces"], ["allies", "pilots"], ["axis", "rules"], ["axis", "diary"], ["public", ""], ["public", "reports"], ["referee", ""]];
  for (const [name, screen] of Object.entries({ dark: DARK, phone: PHONE })) {
    for (const [seat, path] of pages) {
      const page = await adjutant.open(path ? `${links[seat]}/${path}` : links[seat], screen);
      if (seat === "referee") await unfold(page, "server");
      await inspect(page, `${seat}-${path || "home"}-${name}`);
      await page.close();
    }
  }
  const page = await adjutant.open(links.public);
  await press(page, "Ruler");
  await page.mouse.move(200, 500);
  await page.mouse.down();
  await page.mouse.move(400, 500);
  await expect(page.locator(".ruler")).toHaveText(/^090° \d+\.\d NM$/);
  await page.mouse.up();
  await press(page, "Allies");
  await page.mouse.move(...(await middle(page.locator(".blue > circle.zone").first())));
  await expect(page.locator(".readout .place")).toHaveText(/^51°0(4\.9|5\.0)′N 1°01\.[12]′E$/);

  adjutant.run("auto", id, "--until", "end");
  await page.getByRole("link", { name: "Replay it" }).click();
  await expect(page.locator(".panel")).toContainText(/Hand: .*All \d+ rolls follow from the seed/);
  await inspect(page, "replay");
  await visit(page, "Next ›");
  await expect(page.locator(".lead h2")).toHaveText("week 1, building");
  await inspect(await adjutant.open(page.url(), PHONE), "replay-phone");
});

test("a draft's map can be worked without a mouse, and keeps its place", async ({ adjutant }) => {
  const { id, links } = adjutant.campaign();
  adjutant.run("auto", id, "--until", "next-week");
  const page = await adjutant.open(links.axis);
  const map = page.locator("svg.map");
  const start = await map.getAttribute("viewBox");
  await map.focus();
  await page.keyboard.press("+");
  await page.keyboard.press("ArrowLeft");
  const moved = await map.getAttribute("viewBox");
  expect(moved).not.toBe(start);
  await page.keyboard.press("-");
  await unfold(page, "bombers");
  const framed = await map.getAttribute("viewBox");
  await drag(page, "formations[0].inbound[0].at", [-60, -60]);
  await expect(page.locator("#verdict")).toContainText("fault");
  await page.keyboard.press("Control+z");
  await expect(page.locator("#verdict")).toContainText("Within the rules");
  await page.keyboard.press("Control+Shift+z");
  await expect(page.locator("#verdict")).toContainText("fault");
  await expect(map).toHaveAttribute("viewBox", framed);
});
