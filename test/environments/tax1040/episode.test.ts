/** The guards that depend on what tax1040 hands to the workbench. */
import { expect, test } from "vitest";
import { tax1040 } from "../../../src/environments/tax1040/environment.js";
import { playTask } from "../../kit/workbench/play.js";

const id = tax1040.select({ split: "train" }).idAt(0);

test.each([
  ["PolicyEngine", "echo 'from policyengine_us import Simulation' > tax_engine.py"],
  ["Tax-Calculator", "mkdir taxcalc; touch taxcalc/__init__.py tax_engine.py"],
])("%s is refused by name", async (name, plant) => {
  const { sh, run } = await playTask(tax1040, id);
  await sh(plant);
  expect(await run()).toMatchObject({ reward: null, output: expect.stringContaining(`${name} is not allowed`) });
});

test("the agent sees SPEC.md, the visible packets and the held-out ids, and nothing else of the corpus", async () => {
  const { sh } = await playTask(tax1040, id);
  expect(await sh("find /srv /workspace -maxdepth 3 -not -path '*/.git*' | sort")).toBe(
    "/srv\n/srv/tax\n/srv/tax/SPEC.md\n/srv/tax/packets\n/srv/tax/packets/train\n/workspace\n/workspace/held_out_packet_ids.txt",
  );
  const visible = (await sh("ls /srv/tax/packets/train")).split("\n");
  const { heldOut, sealed } = await tax1040.drawn(id);
  const unseen = [...heldOut, ...sealed].map((packet) => packet.id);
  expect(visible).toHaveLength(600);
  expect(unseen.filter((packet) => visible.includes(packet))).toEqual([]);
});
