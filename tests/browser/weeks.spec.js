// Two whole weeks, by mouse: both commanders, the organiser, and a pilot on a phone.

import { readFileSync } from "node:fs";
import { DARK, PHONE, drag, dragOnto, expect, handle, inspect, log, press, test, unfold, visit } from "./adjutant.js";

const heading = (page, name) => expect(page.getByRole("heading", { name, exact: true })).toBeVisible();
const isLegal = (page) => expect(page.locator("#verdict")).toHaveText("✓ Within the rules");
const play = (page, card) => page.getByRole("button", { name: card }).click();

async function fetchMission(board, index) {
  const download = board.waitForEvent("download");
  await board.getByRole("button", { name: "Fetch the mission file" }).nth(index).click();
  expect(readFileSync(await (await download).path()).subarray(0, 2).toString()).toBe("PK");
  return (await download).suggestedFilename();
}

async function acceptBoth(page) {
  for (const left of [2, 1]) {
    await expect(page.getByRole("button", { name: "Accept this tally" })).toHaveCount(left);
    await press(page, "Accept this tally");
  }
}

test("two weeks of a campaign", async ({ adjutant }) => {
  const { id, links } = adjutant.campaign((rules) =>
    rules.replaceAll("cards = 3", "cards = 15").replace("damaged_fighters = 0", "damaged_fighters = 6"),
  );
  const allies = await adjutant.open(links.allies);
  const axis = await adjutant.open(links.axis, DARK);
  const board = await adjutant.open(links.organiser);
  const pilot = await adjutant.open(links["allies-pilots"], PHONE);
  const status = () => adjutant.run("status", id);

  await test.step("a pilot signs up", async () => {
    await inspect(pilot, "pilot-waiting");
    await visit(pilot, "Pilots");
    await pilot.getByLabel("Your name in DCS").fill("Kestrel");
    await pilot.getByLabel("P-51D-30-NA").check();
    await press(pilot, "Sign up");
    await heading(pilot, "1 pilot");
    await visit(pilot, "Briefing");
  });

  await test.step("the layouts", async () => {
    await dragOnto(allies, "groups[0]", allies.locator(".blue > circle.zone").first());
    await expect(allies.locator("#groups .faults")).toContainText("must lie 2 to 15 NM from the airfield");
    await press(allies, "Undo");
    await isLegal(allies);
    await inspect(allies, "layout");
    await press(allies, "Hand in the layout");
    await heading(allies, "Handed in");
    await expect(board.getByText("in", { exact: true })).toHaveCount(1);
    await inspect(board, "board-waiting");
    await press(axis, "Hand in the layout");
    await heading(allies, "Plan week 1");
  });

  await test.step("the Allies plan", async () => {
    await play(allies, "Hangar Queens");
    await play(allies, "Lucky Strike");
    await expect(allies.locator("#cards .faults")).toContainText("may be worth 3; these are worth 4");
    await expect(allies.locator("#cards .faults a")).toHaveAttribute("href", /rules#A11$/);
    await play(allies, "Lucky Strike");
    await play(allies, "You Don't Need All Those Guns");
    await expect(allies.locator("#cards summary")).toContainText("3 of 3 played");

    await unfold(allies, "bombers");
    await allies.getByLabel("Bombers 1, Target: altitude").fill("21000");
    await expect(allies.locator("#bombers .faults")).toContainText("at 21,000 ft the formation must start 41 minutes out");
    await inspect(allies, "plan-fault");
    await press(allies, "Find a legal route");
    await isLegal(allies);
    await press(allies, "20 buildings");
    const leg = allies.locator("#bombers tr", { hasText: "Exit" }).locator("td").first();
    const before = await leg.textContent();
    await drag(allies, "formations[0].outbound[0].at", [-30, 45]);
    await expect(leg).not.toHaveText(before);

    await unfold(allies, "attack");
    await allies.getByLabel("Pilot of Enfield 1-1").first().fill("Kestrel");
    await allies.locator("#attack").getByLabel("Load").nth(1).selectOption({ label: "bombs" });
    await allies.locator("#attack").getByLabel("Size").nth(1).selectOption({ label: "2" });
    await expect(allies.locator("#attack > summary")).toContainText("6 of 4–8 pilots · 3 spares");
    await press(allies.locator("#attack"), "Add a point");
    await drag(allies, "attack.flights[0].waypoints[2].at", [40, -20]);
    await inspect(allies, "plan-fighters");
    await press(allies.locator("#attack"), "Move them");
    await dragOnto(allies, "attack.spares[0]", allies.locator('.stand[data-value="2"]'));
    await expect(handle(allies, "attack.spares[0]")).toHaveAttribute("aria-label", "Spare on stand 01");
    await inspect(allies, "plan-spares");

    await unfold(allies, "guns");
    await handle(allies, "flak[0].at").focus();
    await allies.keyboard.press("ArrowUp");
    await unfold(allies, "notes");
    await allies.getByLabel("For your pilots").fill("Stay with the bombers.");
    await press(allies, "Mark");
    await allies.locator("svg.map").click({ position: { x: 300, y: 300 } });
    await allies.getByLabel("What is here?").fill("Rally point");
    await press(allies, "Mark it");
    await expect(allies.locator("svg.map")).toContainText("Rally point");

    await expect(allies.locator(".saved")).toHaveText("Draft saved");
    await allies.reload();
    await unfold(allies, "notes");
    await expect(allies.getByLabel("For your pilots")).toHaveValue("Stay with the bombers.");
    await isLegal(allies);
    await press(allies, "Hand in the plan");
    await press(allies, "Take it back");
    await press(allies, "Hand in the plan");
  });

  await test.step("the Axis plan, and answer a card", async () => {
    await play(axis, "Get Me Those Supplies NOW");
    await unfold(axis, "convoys");
    await press(axis, "Add a turn");
    await drag(axis, "convoys[0][1]", [6, 6]);
    await isLegal(axis);
    await inspect(axis, "plan-convoy");
    await press(axis, "Hand in the plan");
    await heading(axis, "Give up one of your fullest AAA groups.");
    await axis.getByLabel("Group 1: 6 guns").check();
    await inspect(axis, "response");
    await press(axis, "Confirm");
    await press(allies, "Confirm");
    await heading(allies, "The missions are made");
    expect(status().sides.axis.aaa).toBe(6);
  });

  await test.step("match night", async () => {
    await pilot.getByRole("link", { name: "Kestrel" }).click();
    await expect(pilot.locator(".mine")).toContainText(/Enfield 1-1.*MHz124.*Password\d{6}.*Weather.*Point 1\d{3}°/);
    await expect(pilot.locator("#attack")).toContainText("Stay with the bombers.");
    await inspect(pilot, "pilot-briefing");
    await allies.locator("#defence > summary").click();
    await allies.locator("#defence").getByLabel("to", { exact: true }).fill("Kestrel");
    await press(allies.locator("#defence"), "Swap");
    await expect(pilot.locator(".mine")).toHaveCount(2);
    await inspect(allies, "missions");

    await inspect(board, "board-missions");
    const allied = await fetchMission(board, 0);
    await expect(axis.locator("#news")).toContainText("The mission file of the Allied attack was fetched.");
    const facts = [
      "allies-fighter-1:air=1,flew=60,pilot=Kestrel,x=181000,y=86000 axis-fighter-5:air=1,flew=60,pilot=Falke,x=81000,y=150000",
      "allies-fighter-1:air=1,flew=60,pilot=Kestrel,x=110000,y=128000 allies-bomber-1:air=1,bombed=2100,done=3000,flew=1,x=110000,y=60000",
      "axis-fighter-5:air=1,by=allies-fighter-1,dead=1900,flew=60,how=kill.crash,pilot=Falke,x=104000,y=131000",
      "allies-fighter-1:air=0,by=axis-flak-1,down=3300,flew=60,harm=30,hit=2200,pilot=Kestrel,x=170000,y=80000",
      ...[1, 2, 3].map((number) => `axis-building-${number}:blast=30,dead=2130,how=dead`),
      "allies-bomber-2:air=1,by=axis-flak-2,dead=2150,flew=1,how=kill,x=88000,y=150000 axis-flak-2:seen=f1.",
    ];
    await board.getByLabel("Drop the server's dcs.log here").setInputFiles(log(allied, 19, facts));
    await expect(board.locator("#toast")).toContainText("The Allied attack: 5 units lost, 1 open question.");
    await press(board, "Close");

    await press(board, "Type a tally by hand");
    const hand = board.locator("section", { hasText: "The Axis attack" });
    await hand.getByText("Enter or correct outcomes").click();
    await hand.getByRole("group", { name: "Allied hangars" }).getByLabel("2", { exact: true }).check();
    await hand.getByLabel("Why, for both sides").fill("Counted on the recording.");
    await press(hand, "Enter");
    await expect(hand).toContainText("Allies lost 1 hangar.");
  });

  await test.step("the results", async () => {
    await heading(allies, "Review the results");
    await expect(allies.locator(".findings").first()).toContainText(/Kestrel.*Were its wings whole/);
    await expect(allies.locator(".panel")).not.toContainText("Falke");
    await inspect(allies, "review");
    await axis.getByText("Challenge one item").nth(1).click();
    await axis.getByLabel("What is wrong").nth(1).fill("He got home.");
    await axis.getByRole("button", { name: "Ask the referee" }).click();
    const challenged = board.locator(".findings li", { hasText: "He got home." });
    await challenged.getByLabel("Why, for both sides").fill("The log is clear.");
    await inspect(board, "board-results");
    await press(challenged, "Rule");
    await expect(axis.locator("#news")).toContainText("The log is clear.");
    await expect(allies.locator("#news")).toContainText("The log is clear.");
    await acceptBoth(allies);
    await acceptBoth(axis);
  });

  await test.step("pairs and orders", async () => {
    await press(allies, "Remove this pair");
    await expect(allies.locator("#panel li")).toHaveCount(2);
    await press(allies, "Pair two");
    await expect(allies.locator("#panel li")).toHaveCount(3);
    await inspect(allies, "pairs");
    await press(allies, "Roll for the rest");
    await press(allies, "Order nothing");
    await expect(allies.locator(".figures")).toContainText("Left100");
    await allies.getByLabel("B-17G").fill("7");
    await expect(allies.locator("#verdict")).toContainText("you have 100 points; these orders cost 105");
    await allies.getByLabel("B-17G").fill("1");
    await press(allies, "Found a new group");
    await allies.getByLabel(/^Rush/).selectOption({ label: "1" });
    await expect(allies.locator(".figures")).toContainText("Left25Next income105");
    await drag(allies, "new_group", [-4, -4]);
    await isLegal(allies);
    await inspect(allies, "build");
    await press(allies, "Hand in the orders");
    await press(axis, "Hand in the orders");
    await heading(allies, "Plan week 2");
    expect(status().sides.allies).toMatchObject({ bombers: 30, buildings: 21, hangars: 9, points: 25 });
  });

  await test.step("the second week", async () => {
    await unfold(allies, "intel");
    await expect(allies.locator("#intel")).toContainText("Flak: seen in 1 place, last in week 1");
    await inspect(allies, "plan-intel");
    await unfold(allies, "cards");
    await play(allies, "Sabotage");
    await allies.getByLabel("buildings", { exact: true }).fill("0");
    await allies.getByLabel("fighters", { exact: true }).fill("3");
    await isLegal(allies);
    await press(allies, "Hand in the plan");
    await press(axis, "Hand in the plan");
    await axis.getByRole("checkbox", { checked: true }).first().click();
    await expect(axis.locator(".faults").first()).toContainText("takes 3 fighters; this gives up 2");
    await axis.getByRole("checkbox").first().check();
    await isLegal(axis);
    for (const commander of [axis, allies]) await press(commander, "Confirm");
    for (const left of [2, 1]) {
      await expect(board.getByRole("button", { name: "Let the battle model fly it" })).toHaveCount(left);
      await press(board, "Let the battle model fly it");
    }
    await expect(axis.locator(".panel")).toContainText("the battle model stood in");
    for (const commander of [axis, allies]) await acceptBoth(commander);
    for (const commander of [axis, allies]) await press(commander, "Hand in the orders");
    await heading(axis, "Plan week 3");
  });

  await test.step("looking back", async () => {
    await visit(pilot, "Pilots");
    await pilot.locator("summary", { hasText: "Kestrel" }).click();
    await expect(pilot.locator(".pilot")).toContainText(/1 aircraft and 0 ground targets destroyed.*1attackP-51D-30-NA1 fighterdamaged/);
    await inspect(pilot, "pilot-logbook");
    await unfold(board, "rewind");
    await board.getByLabel("Back to the start of").selectOption({ label: "week 2, building" });
    await press(board, "Rewind");
    await heading(allies, "Build");
    await visit(allies, "Diary");
    await expect(allies.locator(".diary del").first()).toBeVisible();
    await inspect(allies, "diary");
    await visit(axis, "Forces");
    await press(axis, "Capitulate");
    await heading(board, "The war is over");
  });
});
