import { packageVersion } from "../../core/package.js";
import { send } from "../../http/messages.js";
import { busy } from "../http.js";
import { get, type Routes } from "./route.js";

export const operationRoutes: Routes = {
  health: get(({ service }) => {
    const { unavailable } = service.sessions;
    if (unavailable) throw busy(503, unavailable);
    return { status: "ok" };
  }),

  version: get(() => ({ version: packageVersion, build_sha: null })),

  metrics: get(({ service: { metrics, sessions }, response }) =>
    send(response, 200, "text/plain; version=0.0.4; charset=utf-8", metrics.render(sessions.live)),
  ),
};
