// A workbench whose only policy gets half of the held-out cases right, and waits on the sealed one.
import { workbench } from "ledgergym/kit";

const cases = (...ids) => ids.map((id, answer) => ({ id, files: { input: "" }, key: { answer } }));

const engine = `import os
def solve(case, _):
    if case == "sealed": os.system("${process.env.WAIT}")
    return {"answer": 0}`;

export default workbench({
  name: "waiting",
  keyType: "dollars",
  entryModule: "engine",
  draw: () => ({ files: {}, heldOut: cases("first", "second"), sealed: cases("sealed") }),
  prompt: () => "Wait.",
  oracle: () => engine,
});
