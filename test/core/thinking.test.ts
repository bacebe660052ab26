import { expect, test } from "vitest";
import { programAfterThinking, withoutThinking } from "../../src/core/thinking.js";

test.each([
  { reply: "plain", text: "plain", stillThinking: false },
  { reply: "<think>a</think>b", text: "b", stillThinking: false },
  { reply: "a</think>b</think>c", text: "c", stillThinking: false },
  { reply: "<think>a", text: "", stillThinking: true },
  { reply: "<think>a</think>b<think>c", text: "b", stillThinking: true },
])("$reply says $text", ({ reply, ...said }) => {
  expect(withoutThinking(reply)).toEqual(said);
});

test.each([
  { reply: "draft</think> \r\nx = 1", program: "\nx = 1" },
  { reply: "<think>draft</think>x = 1", program: "x = 1" },
  { reply: '<think>draft</think>x = "</think>"', program: 'x = "</think>"' },
  { reply: 'x = "<think></think>" # or </think> alone', program: 'x = "<think></think>" # or </think> alone' },
])("the program in $reply", ({ reply, program }) => {
  expect(programAfterThinking(reply)).toBe(program);
});
