import { readFileSync } from "node:fs";
import { PHONE, TABLET, decide, expect, inspect, press, settle, test, unfold } from "./adjutant.js";

test("a year at the table, with stepping back", async ({ adjutant }) => {
  const page = await adjutant.open(adjutant.admin, TABLET);
  await page.getByLabel("Player 1").fill("Zoë <b>");
  await page.getByLabel("Player 2").fill("Max");
  await page.getByLabel("Scenario").nth(1).selectOption({ label: "1941-45" });
  await press(page, "Open the companion");
  const [step, turn] = [page.locator(".now h2"), page.locator(".turn")];
  const counter = (name) => page.getByRole("group", { name, exact: true });
  const goTo = async (name) => {
    do await decide(page, "Next ›");
    while (!(await step.textContent()).includes(name));
  };

  await settle(page, () => press(counter("Production"), "Max"));
  await inspect(page, "companion-sections");
  await goTo("Production Directive");
  await expect(page.locator(".who")).toHaveText("Max (Production)");
  await page.getByLabel("It has the -1 marker").check();
  await page.getByLabel("The die").selectOption({ label: "We rolled 3" });
  await decide(page, "Try the Project");
  await expect(counter("Max").locator("output")).toHaveText("1");
  await inspect(page, "companion-project");
  await decide(page, "‹ Back");
  await expect(counter("Max").locator("output")).toHaveText("0");

  await decide(page, "No Western Offensive");
  await goTo("Axis Offensive");
  await decide(page, "Next ›");
  await expect(step).toHaveText("14. Objective Check");
  await decide(page, "‹ Back");
  await decide(page, "USSR at war");
  await decide(page, "Next ›");
  await expect(step).toHaveText("13. Soviet Offensive");
  await goTo("Strategic Warfare");
  await expect(turn).toHaveText("summer 1941 Operations Phase 2 of 2");

  await goTo("Adjustment");
  await page.getByLabel("Zoë <b>: From Sections").fill("3");
  await page.getByLabel("Zoë <b>: Generals in Command").fill("2");
  await page.getByLabel("Zoë <b>: Activated Generals").fill("1");
  await inspect(page, "companion-new-year");
  await decide(page, "Add it up");
  await expect(counter("Zoë <b>").locator("output")).toHaveText("8");
  for (let turns = 0; turns < 3; turns++) await goTo("Bombing");
  await page.reload();
  await expect(turn).toHaveText("summer 1942");

  await inspect(await adjutant.open(page.url(), PHONE), "companion-phone");
  await unfold(page, "sequence");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Letter" }).click()]);
  expect(readFileSync(await download.path(), "latin1")).toMatch(/^%PDF-[^]*\/MediaBox ?\[0 0 612 792\]/);
});
