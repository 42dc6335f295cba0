import assert from "node:assert/strict";
import { after, test } from "node:test";
import { browser, click, reads, withPage } from "./browser.mjs";

after(() => browser.close());

const CLASSIC = `entities farmer, wolf, goat, cabbage
boat holds 2 rowed by farmer
wolf eats goat unless farmer
goat eats cabbage unless farmer
`;

test("the classic can be played to the end", () => withPage(CLASSIC, async (page) => {
  await reads(page, "aim", "Get everyone across to “right”");
  for (const load of [["goat"], [], ["wolf"], ["goat"], ["cabbage"], [], ["goat"]]) {
    await click(page, "farmer", ...load, "Cross");
  }
  await reads(page, "message", "Solved in 7 crossings. Nobody can do better!");
  await reads(page, "found", "8 of 10 states");
  await click(page, "Undo");
  await reads(page, "score", "6 crossings");
  await click(page, "Start again");
  await reads(page, "score", "0 crossings");
}));

for (const flags of [[], ["--unsafe"]]) {
  test(`an illegal move says why, and is not made ${flags}`, () => withPage(CLASSIC, async (page) => {
    await click(page, "cabbage", "Cross");
    await reads(page, "message", "nobody aboard can row");
    await click(page, "farmer", "Cross");
    await reads(page, "message", "wolf eats goat on the left bank");
    await click(page, "goat");
    await reads(page, "message", "the boat holds only 2");
    await reads(page, "score", "0 crossings");
  }, { flags }));
}

test("the keyboard plays, and walks the map", () => withPage(CLASSIC, async (page) => {
  for (const key of ["Tab", "Enter", "Shift+Tab", "Shift+Tab", "Enter", "c"]) await page.keyboard.press(key);
  await reads(page, "message", "Last crossing: farmer, goat → right");
  for (const key of "hchcu") await page.keyboard.press(key);
  await reads(page, "score", "2 crossings");
  await page.locator("#map").press("ArrowLeft");
  await page.keyboard.press("Enter");
  await reads(page, "score", "1 crossing");
}));

test("a click on a card goes there", () => withPage("var x: 0..2 = 0\nmove up if x < 2 { x += 1 }\ngoal x == 2\n", async (page) => {
  await click(page, "Show all");
  await page.locator("#map").click();
  await reads(page, "score", "1 move");
  await click(page, "Play a best solution");
  await reads(page, "message", "Solved in 2 moves");
}));

test("counted entities cross on a phone", () => withPage("use missionaries\n", async (page) => {
  await click(page, "missionary", "missionary", "Cross");
  await reads(page, "message", "cannibals eat missionar");
  await click(page, "missionary, aboard", "cannibal", "Cross");
  await reads(page, "score", "1 crossing");
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}, { width: 340 }));

test("hints follow the least cost", () => withPage("use bridge-and-torch\n", async (page) => {
  for (const key of "hc".repeat(5)) await page.keyboard.press(key);
  await reads(page, "message", "Solved in 5 crossings, costing 15");
}));

test("a search shows that there is no solution", () => withPage(`${CLASSIC}wolf eats cabbage unless farmer\n`, async (page) => {
  await click(page, "Hint");
  await reads(page, "message", "no solution");
  await click(page, "Search");
  await reads(page, "caption", "Nothing new is left");
}));

test("a cut map does not claim that there is no solution", () => withPage(CLASSIC, async (page) => {
  await click(page, "Hint");
  await reads(page, "message", "only part of the puzzle");
  await click(page, "farmer", "goat", "Cross", "farmer", "Cross");
  await reads(page, "message", "left off this map");
}, { flags: ["--depth", "1"] }));

const MARKUP = "</script><!--<script><b id=made>&amp;";
test("the puzzle's text stays text", () => withPage(`puzzle "${MARKUP}"
var x: 0..2 = 0
move up if x < 2 as "go ${MARKUP} {x}" { x += 1 }
never x == 2 because "${MARKUP}"
show "${MARKUP} {x}"
`, async (page) => {
  assert.equal(await page.title(), MARKUP);
  await click(page, "go");
  await reads(page, "picture", `${MARKUP} 1`);
  await page.getByText("Why can't I").click();
  await click(page, "go");
  await reads(page, "message", `Not so fast: ${MARKUP}`);
  assert.equal(await page.locator("#made").count(), 0);
}));
