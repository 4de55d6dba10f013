import { DARK, PHONE, expect, inspect, press, test, unfold, visit } from "./adjutant.js";

/** Presses a button, and waits until the page shows its outcome. */
async function decide(page, name) {
  const revision = await page.locator("body").getAttribute("data-revision");
  await press(page, name);
  await expect(page.locator("body")).not.toHaveAttribute("data-revision", revision);
}

test("a short war against three bots, by clicks", async ({ adjutant }) => {
  const page = await adjutant.open(adjutant.admin);
  await page.getByLabel("Scenario").selectOption({ label: "1939-41" });
  await inspect(page, "hill-home");
  await press(page, "Start a war");
  await expect(page.getByText("Grey (you)")).toBeVisible();
  await expect(page.getByText("'s Objectives: ")).toHaveCount(1);

  await unfold(page, "orders");
  await page.getByLabel("Marches").check();
  await decide(page, "Give these orders");
  await expect(page.getByLabel("Marches")).toBeChecked();

  while (await page.getByRole("button", { name: "Do that" }).count()) await decide(page, "Do that");
  await expect(page.locator(".asked h2")).toContainText("won");
  await expect(page.getByText("'s Objectives: ")).toHaveCount(4);
  await visit(page, "Diary");
  await expect(page.getByText("“Case White” was played.").first()).toBeVisible();
});

test("the board in the middle of the war", async ({ adjutant }) => {
  const { id, links } = adjutant.run("new", "hill", "--seed", "2", "--scenario", "1941-45");
  for (let turn = 0; turn < 4; turn++) adjutant.run("auto", id, "--until", "next-week");
  const link = links[adjutant.run("status", id).waiting_for[0]];
  for (const [name, options] of [["desktop"], ["dark", DARK], ["phone", PHONE]]) {
    const page = await adjutant.open(link, options);
    await inspect(page, `hill-${name}`);
    for (const fold of ["cards", "generals", "orders"]) await unfold(page, fold);
    await inspect(page, `hill-${name}-open`);
    await visit(page, "Rules");
    await inspect(page, `hill-${name}-rules`);
  }
});
