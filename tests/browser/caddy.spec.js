// The guided route to HTTPS, with a real Caddy on loopback and its own certificate authority.

import jsQR from "jsqr";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { PNG } from "pngjs";
import { DESKTOP, PHONE, expect, inspect, log, press, test } from "./adjutant.js";

// Caddy must touch nothing outside the test: no admin port, no port 80, and no trust store.
const ALONE = "{\n admin off\n default_bind 127.0.0.1\n skip_install_trust\n auto_https disable_redirects\n";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Saves `address` on the admin's page, and runs Caddy on the Caddyfile that the page then shows. */
async function behindCaddy(adjutant, page, address, deed) {
  await page.getByLabel("Public address").fill(address);
  await press(page, "Save");
  await expect(page.getByLabel("Caddyfile")).toContainText(address);
  writeFileSync(join(adjutant.data, "Caddyfile"), (await page.getByLabel("Caddyfile").textContent()).replace("{\n", ALONE));
  const env = { ...process.env, XDG_DATA_HOME: adjutant.data, XDG_CONFIG_HOME: adjutant.data };
  const caddy = spawn("caddy", ["run"], { cwd: adjutant.data, env, stdio: "ignore" });
  try {
    await deed();
  } finally {
    caddy.kill("SIGKILL");
    await once(caddy, "exit");
  }
}

const check = (page, verdict) =>
  expect(async () => {
    await press(page, "Check the address");
    await expect(page.getByRole("alert")).toContainText(verdict, { timeout: 1000 });
  }).toPass({ timeout: 20_000 });

test("links, live updates and uploads pass through Caddy's HTTPS", async ({ adjutant }) => {
  const page = await adjutant.open(`${adjutant.admin}/connect`);
  await behindCaddy(adjutant, page, `http://127.0.0.1:${await freePort()}`, () => check(page, "reaches this Adjutant"));
  await check(page, "nothing answers");

  const address = `https://localhost:${await freePort()}`;
  await behindCaddy(adjutant, page, address, async () => {
    await check(page, "its certificate is not trusted");
    adjutant.errors.length = 0;
    await inspect(page, "connect");
    await inspect(await adjutant.open(page.url(), PHONE), "connect-phone");

    const { id, links } = adjutant.campaign();
    await page.goto(`${adjutant.admin}/games/${id}`);
    await page.getByText("QR code").first().click();
    const { data, width, height } = PNG.sync.read(await page.locator(".qr svg").first().screenshot());
    expect(jsQR(data, width, height).data).toBe(links.referee);
    expect(links.referee.startsWith(`${address}/air/`)).toBe(true);

    const referee = await adjutant.open(links.referee, { ...DESKTOP, ignoreHTTPSErrors: true });
    adjutant.run("auto", id, "--until", "missions");
    await expect(referee.locator(".steps [aria-current]")).toHaveText("missions");
    const [mission] = adjutant.run("missions", id, "--out", adjutant.data).missions;
    const file = log(mission.path.split("/").at(-1), 19, []);
    file.buffer = Buffer.concat([Buffer.from("2026-03-07 18:00:00.000 INFO    APP (Main): filler\r\n".repeat(100_000)), file.buffer]);
    await referee.locator("[data-upload$=results] input").first().setInputFiles(file);
    await expect(referee.locator("#news")).toContainText("tally of the");
    await referee.close();
  });
});
