// npm's `prepare` step: builds the package, also for `npm install --global` of a git URL.
// There npm passes --global on to the install that should fetch the build tools. That install fetches nothing, and
// swaps the half-filled global folder for a link to a clone that is about to be deleted. Both are put right here.
import { execSync } from "node:child_process";
import { copyFileSync, existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const npm = (command, cwd = ".") => execSync(`npm ${command}`, { cwd, stdio: ["ignore", 2, 2] });
const installIn = (folder, flags) => npm(`ci --prefix . --global=false --ignore-scripts ${flags}`, folder);

/** Only within npm's preparation of a git dependency: a link that a user asked for stays. */
function strayLink() {
  if (!process.env._PACOTE_NO_PREPARE_ || process.env.npm_config_global !== "true") return undefined;
  const link = join(execSync("npm root --global", { encoding: "utf8" }).trim(), "ledgergym");
  const isLink = lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink && realpathSync(link) === realpathSync(".") ? link : undefined;
}

const globalFolder = strayLink();
if (globalFolder) {
  unlinkSync(globalFolder);
  mkdirSync(globalFolder, { recursive: true });
}
if (globalFolder || !existsSync("node_modules/typescript")) installIn(".", "--include=dev");
npm("run --global=false build");
if (globalFolder) {
  for (const file of ["package.json", "package-lock.json"]) copyFileSync(file, join(globalFolder, file));
  installIn(globalFolder, "--omit=dev");
}
