import type { Gate } from "../../core/environment.js";

export function* gates(_full: boolean): Generator<Gate> {}
