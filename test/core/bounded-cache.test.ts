import { expect, test } from "vitest";
import { BoundedCache } from "../../src/core/bounded-cache.js";

test("the value used longest ago goes first", () => {
  const cache = new BoundedCache(2);
  const made = [];
  for (const key of "abacab") cache.get(key, () => made.push(key));
  expect(made.join("")).toBe("abcb");
});

test("a failure is not kept", async () => {
  const cache = new BoundedCache(2);
  await expect(cache.get("a", () => Promise.reject(new Error("full disk")))).rejects.toThrow("full disk");
  expect(await cache.get("a", async () => 1)).toBe(1);
});
