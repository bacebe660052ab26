/** The agent asked for something that cannot be done. It is told why, and nothing changes. */
export class Refusal extends Error {
  override readonly name = "Refusal";
}
