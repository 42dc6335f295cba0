// Opens the page of a puzzle in headless Chromium. RIVER names the program, and CHROMIUM another browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const executablePath = process.env.CHROMIUM ??
  process.env.PATH?.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
assert(executablePath, "install chromium, or set CHROMIUM to a browser's path");
export const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

/**
 * Plays a puzzle's page, which must raise no error and fetch nothing.
 * @param {string} source @param {(page: Page) => Promise<void>} play
 * @param {{flags?: string[], width?: number}} options
 */
export async function withPage(source, play, { flags = [], width = 1100 } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "river-page-"));
  const page = await browser.newPage({ offline: true, reducedMotion: "reduce", viewport: { width, height: 900 } });
  try {
    const [puzzle, html] = [join(folder, "puzzle.river"), join(folder, "puzzle.html")];
    writeFileSync(puzzle, source);
    execFileSync(process.env.RIVER ?? "build/river", ["map", puzzle, "-o", html, ...flags], { stdio: "pipe" });
    const address = pathToFileURL(html).href;
    /** @type {string[]} */
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("request", (request) => request.url() === address || trouble.push(request.url()));
    await page.goto(address);
    await play(page);
    assert.deepEqual(trouble, []);
  } finally {
    await page.close();
    rmSync(folder, { recursive: true });
  }
}

/** Clicks the first button whose name starts with each text in turn. @param {Page} page @param {string[]} names */
export async function click(page, ...names) {
  for (const name of names) await page.getByRole("button", { name: new RegExp(`^${name}`) }).first().click();
}

/** Waits for an element to hold a text. @param {Page} page @param {string} id @param {string | RegExp} text */
export async function reads(page, id, text) {
  const found = page.locator(`#${id}`);
  await found.filter({ hasText: text }).waitFor().catch(async () =>
    assert.fail(`#${id} reads "${await found.textContent()}", not "${text}"`));
}
