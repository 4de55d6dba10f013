// A real Adjutant on loopback, and pages that fail their test on any console error.

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export { expect };
export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
export const TABLET = { viewport: { width: 1180, height: 820 }, hasTouch: true };
export const DARK = { ...DESKTOP, colorScheme: "dark" };

const PROGRAM = process.env.ADJUTANT ?? "target/debug/adjutant";

export const test = base.extend({
  adjutant: async ({ browser }, use) => {
    const data = mkdtempSync(join(tmpdir(), "adjutant-"));
    const server = spawn(PROGRAM, ["serve", "--listen", "127.0.0.1:0", "--think", "20", "--json", "--data", data]);
    const { admin } = JSON.parse((await once(server.stdout, "data"))[0]);
    const [errors, contexts] = [[], []];
    const run = (...words) => JSON.parse(execFileSync(PROGRAM, [...words, "--json", "--data", data]));

    await use({
      admin,
      data,
      run,
      errors,
      /** A practice campaign whose sky is always clear, with the ruleset `edit`ed. */
      campaign(edit = (rules) => rules) {
        const rules = run("rules", "air")
          .rules.replaceAll("percent = 35,", "percent = 50,")
          .replace(/(overcast|storms) = \{ percent = \d+/g, "$1 = { percent = 0");
        writeFileSync(join(data, "rules.toml"), edit(rules));
        return run("new", "air", "--seed", "1", "--rules", join(data, "rules.toml"), "--name", "Summer on the Channel");
      },
      async open(url, options = DESKTOP) {
        contexts.push(await browser.newContext(options));
        const page = await contexts.at(-1).newPage();
        page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
        page.on("pageerror", (error) => errors.push(error.message));
        page.on("dialog", (dialog) => dialog.accept());
        await page.goto(url);
        return page;
      },
    });

    for (const context of contexts) await context.close();
    server.kill();
    await once(server, "exit");
    rmSync(data, { recursive: true });
    expect(errors).toEqual([]);
  },
});

/** Checks a page for serious axe findings and for overflow. SCREENSHOTS names a folder for pictures. */
export async function inspect(page, name) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  if (process.env.SCREENSHOTS) {
    const fullPage = page.viewportSize().width < 500;
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage });
  }
  expect.soft(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`), name).toEqual([]);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), name).toBe(0);
}

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).first().click();
export const unfold = (page, id) => page.locator(`#${id} > summary`).click();
export const visit = (page, tab) => page.getByRole("link", { name: tab, exact: true }).click().then(() => page.waitForLoadState());
export const handle = (page, path) => page.locator(`[data-drag="${path}"]`);

/** Does something, and waits until the page shows its outcome. */
export async function settle(page, deed) {
  const revision = await page.locator("body[data-revision]").getAttribute("data-revision");
  await deed();
  await expect(page.locator("body")).not.toHaveAttribute("data-revision", revision);
}

export const decide = (page, name) => settle(page, () => press(page, name));

export async function middle(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Drags a handle with the mouse, by so many pixels. */
export async function drag(page, path, [right, down]) {
  const [x, y] = await middle(handle(page, path).locator(".grip"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 6 });
  await page.mouse.up();
}

export async function dragOnto(page, path, target) {
  const [from, to] = [await middle(handle(page, path).locator(".grip")), await middle(target)];
  await drag(page, path, [to[0] - from[0], to[1] - from[1]]);
}

/** A dcs.log in which the script of the mission file `fileName` wrote these facts. */
export function log(fileName, hour, facts) {
  const stamp = fileName.replace(/^adjutant-|\.miz$/g, "");
  const records = [`1 0 start`, ...facts.map((entry, index) => `${index + 2} ${index * 60 + 60} news ${entry}`)];
  const lines = [...records, `${facts.length + 2} 4000 end`].map((record) => {
    const line = `ADJUTANT 1 ${stamp} ${record}`;
    const sum = [...Buffer.from(line)].reduce((sum, byte) => (sum * 31 + byte) % 65521, 0);
    return `2026-03-07 ${hour}:00:00.000 INFO    SCRIPTING (Main): ${line} ${String(sum).padStart(5, "0")}\r\n`;
  });
  return { name: "dcs.log", mimeType: "text/plain", buffer: Buffer.from(lines.join("")) };
}
