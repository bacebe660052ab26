import { z } from "zod";
import { defineTool } from "./tool.js";

const MAX_TODOS = 100;
const MAX_TODO_CHARACTERS = 280;
const MARKS = { pending: "[ ]", in_progress: "[>]", completed: "[x]", cancelled: "[-]" };

const todo = z.object({
  content: z.string(),
  status: z.enum(["pending", "in_progress", "completed", "cancelled"]).default("pending"),
});

const shortened = (text: string): string =>
  text.length > MAX_TODO_CHARACTERS ? `${text.slice(0, MAX_TODO_CHARACTERS)} [truncated]` : text;

/** The list lives in the transcript alone: each call replaces it whole. */
export const todoWrite = defineTool({
  name: "todo_write",
  description: "Replaces your to-do list, and shows it.",
  parameters: { todos: z.array(todo).max(MAX_TODOS) },
  run: ({ todos }) => ({
    output: todos.map(({ content, status }) => `${MARKS[status]} ${shortened(content)}`).join("\n") || "(no to-dos)",
  }),
});
