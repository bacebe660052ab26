/** The whole state of the page is in its address, as `#/PAGE?PARAMS`, so that any view can be linked to. */
import { useEffect, useState } from "preact/hooks";
import type { Params, Question } from "../src/view/api.js";

export interface Route {
  readonly page: string;
  readonly params: Params;
}

export function queryString(params: Params): string {
  return new URLSearchParams(
    Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  ).toString();
}

export const link = (page: Question, params: Params = {}): string =>
  `#/${page}?${queryString(params)}`.replace(/\?$/, "");

function currentRoute(): Route {
  const [, page, query] = /^#\/(\w*)\??(.*)/.exec(location.hash) ?? [];
  return { page: page || "runs", params: Object.fromEntries(new URLSearchParams(query)) };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const update = () => setRoute(currentRoute());
    addEventListener("hashchange", update);
    update();
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}
