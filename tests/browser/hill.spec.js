import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DARK, PHONE, decide, expect, inspect, press, settle, test, unfold, visit } from "./adjutant.js";

/** Takes the staff's advice, whoever is waited for, until `isFar` of the view. Gives that seat. */
async function playUntil(links, isFar) {
  for (;;) {
    for (const seat of ["grey", "green", "blue", "red"].filter((one) => links[one])) {
      const action = await (await fetch(`${links[seat]}/api/proposal`)).json();
      if (!action) continue;
      const { view } = await (await fetch(`${links[seat]}/api/view`)).json();
      if (isFar(view.now, view.cliques.find(Boolean).choices)) return seat;
      await fetch(`${links[seat]}/api/actions`, { method: "POST", body: JSON.stringify(action) });
    }
  }
}

const asks = (topic) => (now) => now.question === topic || now.question[topic] !== undefined;
const place = (page, name) => page.locator(`[data-area="${name}"]`);

async function clickArea(page, name) {
  const { x, y, width, height } = await place(page, name).locator(".name").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
}

test("a whole short war by clicks, against bots of each strength", async ({ adjutant }) => {
  const page = await adjutant.open(adjutant.admin);
  await page.getByLabel("Scenario").nth(0).selectOption({ label: "1939-41" });
  await page.getByLabel(/^Green/).selectOption({ label: "A strong bot" });
  await page.getByLabel(/^Red/).selectOption({ label: "A random bot" });
  await inspect(page, "home");
  await press(page, "Start a war");
  await expect(page.getByText("Grey (you)")).toBeVisible();
  await expect(page.locator("#first-turn dt")).toHaveCount(4);
  await expect(page.locator(".objective")).toHaveCount(1);

  await unfold(page, "orders");
  await page.getByLabel("Marches").check();
  await decide(page, "Give these orders");
  await expect(page.getByLabel("Marches")).toBeChecked();

  const open = page.locator("#suggestion, .asked h2.sentence");
  for (await open.waitFor(); await page.locator("#suggestion").count(); await open.waitFor()) {
    if (!(await page.locator("#suggestion[open]").count())) await unfold(page, "suggestion");
    await decide(page, "Do that");
  }
  await expect(page.locator(".asked h2")).toContainText("won");
  await expect(page.locator(".objective")).toHaveCount(4);
  await inspect(page, "hill-end");
  await visit(page, "Step through the war");
  await expect(page.locator(".lead h2")).toHaveText("planning for 1939");
  await visit(page, "Next ›");
  await expect(page.locator(".lead h2")).toHaveText("autumn 1939, administration");
  await expect(page.locator(".log")).toContainText("At sea and in the air, the Axis rolled");
  await visit(page, "Next ›");
  await inspect(page, "hill-history");
});

test("armies are raised, marched and sent into battle on the map", async ({ adjutant }) => {
  const { links } = adjutant.run("new", "hill", "--seed", "1", "--players", "1");
  const page = await adjutant.open(links.grey);
  await inspect(page, "hill-sections");
  await playUntil(links, asks("planning"));
  await expect(page.locator(".asked h2")).toContainText("Military cards");
  await playUntil(links, asks("replacements"));
  await expect(page.locator(".asked h2")).toContainText("Wehrmacht points");

  await settle(page, () => clickArea(page, "Hamburg"));
  await expect(place(page, "Hamburg").locator(".army")).toHaveText(["1"]);
  await settle(page, () => place(page, "Hamburg").locator(".army").click());
  await expect(place(page, "Hamburg").locator(".army")).toHaveText(["2"]);
  await inspect(page, "hill-replacements");
  await decide(page, "Undo");
  await expect(place(page, "Hamburg").locator(".army")).toHaveText(["1"]);

  await playUntil(links, asks("production-table"));
  await expect(page.locator(".asked h2")).toContainText("Share out");
  await decide(page, "Luftwaffe -1");
  await inspect(page, "hill-production");

  await playUntil(links, (now) => now.question.marches === "east");
  await expect(page.locator(".asked h2")).toContainText("Eastern Front");
  const armies = await place(page, "Berlin").locator(".army").count();
  await place(page, "Berlin").locator(".army.panzer").first().click();
  await expect(page.locator("#area h3")).toHaveText("Berlin");
  await inspect(page, "hill-march");
  await settle(page, () => clickArea(page, "Prussia"));
  await expect(place(page, "Berlin").locator(".army")).toHaveCount(armies - 1);
  await page.getByRole("link", { name: "A Panzer army moved from Berlin to Prussia." }).click();
  await expect(page.locator("#area h3")).toHaveText("Prussia");

  await playUntil(links, asks("attack-order"));
  const attack = page.getByRole("button", { name: /Attack Poland from Prussia/ });
  await expect(attack).toContainText(/\d+% to win/);
  const promised = await attack.locator(".pool").first().locator(".die").count();
  await inspect(page, "hill-attack");
  await settle(page, () => attack.click());
  const battle = page.locator(".log li", { hasText: "The Axis attacked Poland" });
  await expect(battle.locator(".die.of-white")).toHaveCount(promised);
});

test("two people see each other's moves live, and never each other's secrets", async ({ adjutant }) => {
  const { links } = adjutant.run("new", "hill", "--seed", "3", "--players", "2");
  const [grey, green, watcher] = await Promise.all([links.grey, links.green, links.public].map((link) => adjutant.open(link)));
  const [first, second] = (await playUntil(links, () => true)) === "grey" ? [grey, green] : [green, grey];
  await settle(first, () => first.getByRole("button", { name: /^Personnel/ }).click());
  for (const page of [second, watcher]) await expect(page.locator(".log")).toContainText("took Personnel");

  const cards = await Promise.all([grey, green].map((page) => page.locator(".objective strong").textContent()));
  await playUntil(links, asks("proposals"));
  await expect(grey.locator(".asked h2")).toContainText("Propose a general");
  await expect(green.locator(".asked h2")).toContainText("Propose a general");
  await inspect(grey, "hill-proposals");
  const others = () => Promise.all([links.green, links.public].map(async (link) => (await fetch(link)).text()));
  const before = await others();
  await settle(grey, () => grey.locator("button.piece").first().click());
  expect(await others()).toEqual(before);
  expect([...before, await grey.content()].map((text) => cards.map((card) => text.includes(card)))).toEqual([
    [false, true],
    [false, false],
    [true, false],
  ]);
  await playUntil(links, (now) => now.question !== "proposals");
  await expect(green.locator(".log")).toContainText("Grey put");
});

test("a stale or doubled click changes nothing, and says why", async ({ adjutant }) => {
  const { id, links } = adjutant.run("new", "hill", "--seed", "1", "--players", "1");
  const held = () => adjutant.run("show", id, "--as", "grey").view.now.sections.filter(Boolean).length;
  const page = await adjutant.open(links.grey);
  await page.locator("button.piece").first().dblclick({ delay: 150 });
  await expect(page.getByRole("alert")).toContainText("double click");
  expect(held()).toBe(1);

  await page.route("**/api/live", (route) => route.fulfill({ contentType: "text/event-stream", body: "retry: 99999\n\n" }));
  await page.reload();
  writeFileSync(join(adjutant.data, "action.json"), JSON.stringify({ choose: { section: "personnel" } }));
  adjutant.run("act", id, "--as", "grey", join(adjutant.data, "action.json"));
  await page.locator("button.piece").first().click();
  await expect(page.getByRole("alert")).toContainText("the game has moved on");
  await expect(page.locator("button.piece")).toHaveCount(2);
  expect(held()).toBe(2);
  expect(adjutant.errors.splice(0)).toEqual([expect.stringContaining("409")]);
});

test("several people share one screen", async ({ adjutant }) => {
  const page = await adjutant.open(adjutant.admin);
  await page.getByLabel(/^Green/).selectOption({ label: "A person" });
  await page.getByLabel(/^Blue/).selectOption({ label: "Nobody" });
  await page.getByLabel("All on this screen").check();
  await press(page, "Start a war");
  await expect(page.locator(".cliques li")).toHaveCount(3);
  for (const seat of ["Green", "Grey"]) {
    await visit(page, `Pass to ${seat}`);
    await expect(page.getByText(`${seat} (you)`)).toBeVisible();
    await expect(page.locator(".objective")).toBeHidden();
    await expect(page.getByText("was dealt")).toBeHidden();
  }
});

test("the board in the middle of the war", async ({ adjutant }) => {
  const { id, links } = adjutant.run("new", "hill", "--seed", "2");
  for (let turn = 0; turn < 11; turn++) adjutant.run("auto", id, "--until", "next-week");
  const seat = await playUntil(links, (now, choices) => asks("attack-order")(now) && choices.length > 1);
  for (const [name, options] of [["desktop"], ["dark", DARK], ["phone", PHONE]]) {
    const page = await adjutant.open(links[seat], options);
    await inspect(page, `hill-${name}`);
    await press(page, "East");
    for (const fold of ["cards", "generals", "orders", "sequence", "key"]) {
      await unfold(page, fold);
      await inspect(page, `hill-${name}-${fold}`);
    }
    await visit(page, "Rules");
    await inspect(page, `hill-${name}-rules`);
  }
});
