import { expect, test } from "vitest";
import { startServer } from "../../src/serve/server.js";
import { parseEvents, serveToy, toyEnvironment } from "./support.js";

const both = () => [toyEnvironment().environment, toyEnvironment("quiz", false).environment];

test("lists environments, splits and tools", async () => {
  const { ask, seen } = await serveToy();
  expect(await ask("/list_environments")).toEqual(["toy"]);
  expect((await ask("/TOY/splits")).map(({ name }) => name)).toEqual(["train", "test"]);
  expect(Object.keys((await ask("/tools")).tools[0])).toEqual(["name", "description", "input_schema"]);
  expect(await ask("/num_tasks", { split: "test" })).toEqual({ num_tasks: 5 });
  expect(await ask("/task", { split: "test", index: -1 })).toEqual({ task: { id: "toy.test.4" }, env_name: "toy" });
  expect(seen.open).toBe(0);
});

test("about says whether an environment is played through tools", async () => {
  const { ask } = await serveToy({ environments: both() });
  expect(await ask("/about")).toEqual({ name: "toy", version: expect.any(String), uses_tools: true });
  expect(await ask("/quiz/about")).toMatchObject({ name: "quiz", uses_tools: false });
});

test.each([
  [{}, [0, 1, 2, 3, 4]],
  [{ start: 1, stop: 3 }, [1, 2]],
  [{ start: -2, stop: null }, [3, 4]],
  [{ start: -99, stop: -4 }, [0]],
  [{ start: 4, stop: 99 }, [4]],
  [{ start: 3, stop: 1 }, []],
])("task_range slices as Python does: %j", async (range, indexes) => {
  const { ask } = await serveToy();
  const tasks = indexes.map((index) => ({ id: `toy.test.${index}` }));
  expect(await ask("/toy/task_range", { split: "test", ...range })).toEqual({ tasks, env_name: "toy" });
});

test("the path names the environment, then X-Deployment, then the first is taken", async () => {
  const { ask, open } = await serveToy({ environments: both() });
  const deployment = { "x-deployment": "someone/quiz" };
  const nameAt = async (path, headers) => (await ask(path, { split: "test" }, headers)).env_name;
  expect(await nameAt("/tasks", {})).toBe("toy");
  expect(await nameAt("/tasks", deployment)).toBe("quiz");
  expect(await nameAt("/toy/tasks", deployment)).toBe("toy");
  const session = await open(undefined, deployment);
  expect(await (await session.send("/toy/prompt")).text()).toContain("quiz.test.0");
});

test.each(["/v1/environments//toy/required-secrets", "/v1/environments/me/toy/required-secrets"])(
  "answers %s",
  async (path) => expect(await (await serveToy()).ask(path)).toEqual({ secrets: [] }),
);

test("create_session is an event stream unless JSON alone is asked for", async () => {
  const { send, ask } = await serveToy();
  const events = parseEvents(await (await send("/create_session", {})).text());
  expect(events.map(({ name }) => name)).toEqual(["task_id", "end"]);
  expect((await ask("/create_session", {}, { accept: "application/json" })).sid).toHaveLength(36);
});

test.each([
  ["/policies/tools", undefined, 404, "serve --variant"],
  ["/nothing", undefined, 404, "no such route"],
  ["/constructor", undefined, 404, "no such route"],
  ["/tasks", undefined, 405, "POST"],
  ["/tasks", { split: "hidden" }, 400, "set the secret"],
  ["/tasks", { split: "dev" }, 400, "choose train, test"],
  ["/task", { split: "test", index: 5 }, 400, "out of range"],
  ["/task", { split: "test" }, 422, "index: is required"],
  ["/prompt", undefined, 400, "X-Session-ID is required"],
  ["/select", { famlies: ["A"] }, 422, "famlies"],
  ["/grade", { rows: Array(10_001).fill(0) }, 413, "at most 10000 rows"],
])("%s refuses with a cause (case %#)", async (path, body, status, cause) => {
  const response = await (await serveToy()).send(path, body);
  expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(cause)]);
});

test("a selection shapes every split, its seed only train, and an environment it does not suit is left out", async () => {
  const log = [];
  const selection = { num_tasks: 1, seed: 7, families: ["A"] };
  const { ask } = await serveToy({ environments: both(), selection, log: (entry) => log.push(entry) });
  expect((await ask("/tasks", { split: "train" })).tasks).toEqual([{ id: "quiz.train7.0" }]);
  expect((await ask("/tasks", { split: "test" })).tasks).toEqual([{ id: "quiz.test.0" }]);
  expect((await ask("/toy/splits")).detail).toContain("no families here");
  expect(log[0]).toMatchObject({ event: "environment_left_out", env: "toy" });
  await expect(startServer({ environments: both(), selection: { split: "hidden" } })).rejects.toThrow("set the secret");
});

test("select pages through any selection, with prompts", async () => {
  const { ask, seen } = await serveToy();
  const page = await ask("/toy/select", { split: "train", seed: 2, num_tasks: 203, start: 200 });
  expect(page.size).toBe(203);
  expect(page.tasks.map(({ prompt }) => prompt[1].content)).toEqual([200, 201, 202].map((n) => `Do toy.train2.${n}.`));
  expect(seen.open).toBe(0);
});

test("a batch is graded in order, and a row without a verdict is null, never 0", async () => {
  const { ask } = await serveToy();
  const id = "toy.test.0";
  const rows = [{ id, completion: "4" }, null, { id: "other", completion: "4" }, { id, completion: "break" }];
  const graded = (await ask("/toy/grade", { rows: [...rows, { id, completion: "1" }] })).rows;
  expect(graded.map(({ reward }) => reward)).toEqual([1, null, null, null, 0.25]);
  expect(graded.map(({ error }) => error)).toEqual([undefined, "input", "input", "grader", undefined]);
});
