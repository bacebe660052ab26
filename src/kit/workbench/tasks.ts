/** An environment's drawn tasks, each drawn once and shared by every episode of it. */
import { isMainThread } from "node:worker_threads";
import { BoundedCache } from "../../core/bounded-cache.js";
import { HostError } from "../../core/errors.js";
import type { TaskIds } from "../task-ids.js";
import type { Assignment, Rules } from "./assignment.js";
import type { DrawnTask, WorkbenchDefinition } from "./definition.js";
import { checkMaterial } from "./drawing/material.js";
import { checksumOf, type Packed, packMaterial, unpackMaterial } from "./drawing/pack.js";

const REMEMBERED_TASKS = 16;

export class Tasks<Secret, Address> {
  readonly #drawn: BoundedCache<string, ReturnType<typeof this.open>>;
  readonly #assignments = new WeakMap<object, Promise<Assignment>>();

  constructor(
    private readonly definition: WorkbenchDefinition<Secret, Address>,
    private readonly ids: TaskIds<Address>,
    private readonly rules: Rules,
  ) {
    this.#drawn = new BoundedCache(definition.rememberedTasks ?? REMEMBERED_TASKS);
  }

  /** Anew, and on this thread. */
  async draw(id: string): Promise<Packed<Secret>> {
    return packMaterial(checkMaterial(await this.definition.draw(this.ids.parse(id)), this.rules.keyType));
  }

  /** Its address is new each time, since drawing from an address's randomness moves it. */
  async drawn(id: string): Promise<DrawnTask<Secret, Address>> {
    const address = this.ids.parse(id);
    return { ...(await this.kept(id)).material, id, address };
  }

  cpuSeconds(address: Address): number | undefined {
    const { cpuSeconds } = this.definition;
    return typeof cpuSeconds === "function" ? cpuSeconds(address) : cpuSeconds;
  }

  /** With the answers of the starter and the cheap engines, for which a sandbox may be needed. */
  async assignment(id: string): Promise<Assignment> {
    const address = this.ids.parse(id);
    const { packed, material } = await this.kept(id);
    const known = this.#assignments.get(packed);
    if (known) return known;
    const { secret: _, ...shown } = material;
    const verify = async () => {
      await this.definition.verify?.(address);
      if (checksumOf(packed) !== packed.checksum) throw new HostError(`the cases or keys of ${id} were altered`);
    };
    const own = { fieldOrder: this.definition.fieldOrder?.(address), cpuSeconds: this.cpuSeconds(address) };
    const assignment = this.measured(id, { ...this.rules, ...shown, ...own, verify });
    this.#assignments.set(packed, assignment);
    assignment.catch(() => this.#assignments.delete(packed));
    return assignment;
  }

  private kept(id: string) {
    return this.#drawn.get(id, () => this.open(id));
  }

  private async open(id: string) {
    const { module, name } = this.definition;
    const packed =
      module !== undefined && isMainThread
        ? await (await import("./drawing/threads.js")).drawOffThread<Secret>({ module, name, id })
        : await this.draw(id);
    return { packed, material: unpackMaterial(packed) };
  }

  private async measured(id: string, assignment: Assignment): Promise<Assignment> {
    const { withReferences } = await import("./references.js");
    return withReferences(assignment, async () => {
      const makers = Object.values(this.definition.cheapEngines ?? {});
      const sources = await Promise.all(makers.map(async (make) => make(await this.drawn(id))));
      return sources.filter((source) => source !== undefined);
    });
  }
}
