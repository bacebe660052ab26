/** Where answers come from: the server, or the runs inside a self-contained report. */
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../src/core/errors.js";
import { answerers } from "../src/view/answers.js";
import type { Answers, Params, Question } from "../src/view/api.js";
import { SNAPSHOT_ELEMENT, unpackSnapshot } from "../src/view/snapshot.js";
import { queryString } from "./route.js";

const POLL_MS = 1000;
/** After a slow answer the page rests this many times as long, which leaves the server time to read and diagnose. */
const REST_FACTOR = 4;

const packed = document.getElementById(SNAPSHOT_ELEMENT)?.textContent;
const snapshot = packed ? unpackSnapshot(packed) : undefined;

async function get<T>(path: string): Promise<T> {
  const response = await fetch(`api/${path}`).catch(() => {
    throw new Error("The viewer has stopped. Start `ledgergym view` again, and this page will carry on.");
  });
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body;
}

function ask<Q extends Question>(question: Q, params: Params): Promise<Answers[Q]> {
  return snapshot ? answerers[question](snapshot, params) : get(`${question}?${queryString(params)}`);
}

export interface Asked<Q extends Question> {
  readonly answer?: Answers[Q];
  readonly error?: string;
}

/** Asks again whenever a run changes. The last answer stays up while the next is on its way. */
export function useAnswer<Q extends Question>(question: Q, params: Params): Asked<Q> {
  const [asked, setAsked] = useState<Asked<Q>>({});
  useEffect(() => {
    let isCurrent = true;
    let seen: string | undefined;
    async function update(): Promise<void> {
      const started = performance.now();
      let revision: string | undefined;
      try {
        revision = snapshot ? "fixed" : await get<string>("revision");
        if (revision !== seen) {
          const answer = await ask(question, params);
          if (isCurrent) setAsked({ answer });
        }
      } catch (error) {
        // What is on the page is still true when the server has gone, but not when it refuses.
        const isRefusal = revision !== undefined;
        if (isCurrent) setAsked(({ answer }) => ({ answer: isRefusal ? undefined : answer, error: messageOf(error) }));
      }
      seen = revision;
      const rest = Math.max(POLL_MS, REST_FACTOR * (performance.now() - started));
      if (!snapshot) setTimeout(() => isCurrent && update(), rest);
    }
    void update();
    return () => {
      isCurrent = false;
    };
  }, [question, queryString(params)]);
  return asked;
}
