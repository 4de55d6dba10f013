import { execSync } from "node:child_process";

// Playwright's own browser is not used: set CHROMIUM, or have `chromium` on the PATH.
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];

export default {
  testDir: "tests/browser",
  outputDir: "target/playwright",
  reporter: "list",
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 15_000 },
  use: { actionTimeout: 15_000, launchOptions: { executablePath, args } },
};
