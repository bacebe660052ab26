/** The first release typed its environments' selectors and limits, so programs that read them must still compile. */
import "../core/environment.js";

declare module "../core/environment.js" {
  interface Selection {
    readonly families?: readonly string[];
    readonly levels?: readonly number[];
    readonly chapters?: readonly number[];
  }

  interface EpisodeOptions {
    /** How often an agent may run the grader. */
    readonly maxEngineRuns?: number;
  }
}
