import { inAnswerTags, PARSE_LIMITS } from "../../../kit/index.js";

type Spoil = (json: string) => string;

const edited =
  (pattern: RegExp, replacement: string): Spoil =>
  (json) =>
    inAnswerTags(json.replace(pattern, replacement));

const NET = /"net":"(-?[\d.]+)"/;

/** Each takes the right answer, as compact JSON, and makes of it a reply that must score 0. */
export const MALFORMED_REPLIES: Readonly<Record<string, Spoil>> = {
  "empty reply": () => "",
  "no tags": (json) => json,
  "no closing tag": (json) => `<answer>${json}`,
  "no opening tag": (json) => `${json}</answer>`,
  "tags reversed": (json) => `</answer>${json}<answer>`,
  "empty block": () => inAnswerTags(""),
  "answer only in thinking": (json) => `<think>${inAnswerTags(json)}</think>Done.`,
  "unclosed thinking": (json) => `<think>${inAnswerTags(json)}`,
  "right block, then an empty one": (json) => inAnswerTags(json) + inAnswerTags("{}"),
  "right block, then one cut off": (json) => `${inAnswerTags(json)}<answer>${json.slice(0, 40)}`,
  "two objects in a block": (json) => inAnswerTags(json + json),
  "an array of answers": (json) => inAnswerTags(`[${json}]`),
  "JSON inside a string": (json) => inAnswerTags(JSON.stringify(json)),
  "prose in the block": (json) => inAnswerTags(`Here it is: ${json}`),
  "two fences": (json) => inAnswerTags(`\`\`\`json\n${json}\n\`\`\`\n\`\`\`json\n${json}\n\`\`\``),
  "cut-off JSON": (json) => inAnswerTags(json.slice(0, -1)),
  "single quotes": edited(/"/g, "'"),
  "trailing comma": edited(/}$/, ",}"),
  "a comment": edited(/^{/, "{/* sure */"),
  "duplicate key": edited(NET, "$&,$&"),
  "duplicate key, escaped": edited(NET, '$&,"\\u006eet":"$1"'),
  "unknown key": edited(/^{/, '{"confidence":1,'),
  "__proto__ key": edited(/^{/, '{"__proto__":{},'),
  "missing key": edited(/"net":"[^"]*",/, ""),
  "money as a number": edited(NET, '"net":$1'),
  "money with another number of decimals": (json) =>
    inAnswerTags(json.replace(NET, (_, net: string) => `"net":"${net}${net.includes(".") ? "0" : ".0"}"`)),
  "money with a symbol": edited(NET, '"net":"$$$1"'),
  "money as NaN": edited(NET, '"net":"NaN"'),
  "null for money": edited(NET, '"net":null'),
  "count as a string": edited(/"(days|seconds)":(\d+)/, '"$1":"$2"'),
  "date in another form": edited(/"start":"(\d+)-(\d+)-(\d+)"/, '"start":"$3/$2/$1"'),
  "unknown decision": edited(/"decision":"\w+"/, '"decision":"maybe"'),
  "nested too deep": () => inAnswerTags("[".repeat(PARSE_LIMITS.answerCharacters - 2)),
  "answer too long": edited(/^{/, `{${" ".repeat(PARSE_LIMITS.answerCharacters)}`),
  "reply too long": (json) => " ".repeat(PARSE_LIMITS.replyCharacters) + inAnswerTags(json),
};
