import { filePart, picturePart, singleTurn, textPart, z } from "ledgergym/kit";

export default singleTurn({
  name: "pictured",
  summary: "A prompt with a picture and a file",
  draw: ({ random }) => random.int(1, 9),
  prompt: (n) => [textPart("Read these."), picturePart(Uint8Array.of(n)), filePart("n.pdf", Uint8Array.of(n))],
  answer: z.strictObject({ n: z.int() }),
  key: (n) => ({ n }),
  score: (answer, n) => Number(answer.n === n),
});
