// Drags a waypoint for 300 frames and prints their lengths: node benches/drag.js COMMANDER-LINK

import { chromium } from "@playwright/test";
import config from "../playwright.config.js";

const browser = await chromium.launch(config.use.launchOptions);
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(process.argv[2]);
await page.locator("#attack > summary").click();
const grip = page.locator(".of-attack [data-drag*=waypoints] .grip").first();
await grip.hover({ force: true });
const { x, y } = await grip.boundingBox();
await page.mouse.down();

let isDragging = true;
const timing = page.evaluate(async () => {
  const times = [];
  while (times.length <= 300) times.push(await new Promise(globalThis.requestAnimationFrame));
  return times.slice(1).map((time, index) => time - times[index]);
});
timing.finally(() => (isDragging = false));
let redraws = 0;
page.on("response", (response) => (redraws += response.url().endsWith("/desk")));
for (let step = 0; isDragging; step++) await page.mouse.move(x + 40 * Math.sin(step / 10), y + 40 * Math.cos(step / 10));

const lengths = (await timing).sort((a, b) => a - b);
console.log(`median ${lengths[150].toFixed(1)} ms, 95th percentile ${lengths[285].toFixed(1)} ms, ${redraws} checks`);
await browser.close();
