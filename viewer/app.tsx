import type { FunctionComponent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Params } from "../src/view/api.js";
import { ComparePage } from "./pages/compare.js";
import { CurvePage } from "./pages/curve.js";
import { OverviewPage } from "./pages/overview.js";
import { PairPage } from "./pages/pair.js";
import { RolloutPage } from "./pages/rollout.js";
import { RolloutsPage } from "./pages/rollouts.js";
import { RunsPage } from "./pages/runs.js";
import { link, useRoute } from "./route.js";

const PAGES = new Map<string, FunctionComponent<{ params: Params }>>([
  ["overview", OverviewPage],
  ["rollouts", RolloutsPage],
  ["rollout", RolloutPage],
  ["compare", ComparePage],
  ["pair", PairPage],
  ["curve", CurvePage],
]);

function ThemeButton() {
  const [chosen, choose] = useState(sessionStorage.getItem("theme"));
  useLayoutEffect(() => {
    if (!chosen) return;
    document.documentElement.style.colorScheme = chosen;
    sessionStorage.setItem("theme", chosen);
  }, [chosen]);
  const isDark = () => (chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);
  return (
    <button type="button" class="quiet" onClick={() => choose(isDark() ? "light" : "dark")}>
      ◐ Switch theme
    </button>
  );
}

export function App() {
  const { page, params } = useRoute();
  const main = useRef<HTMLElement>(null);
  const Page = PAGES.get(page) ?? RunsPage;
  useLayoutEffect(() => {
    document.title = [params.id, params.run, "ledgergym"].filter(Boolean).join(" · ");
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [page, params.run, params.id, params.repeat, params.page]);
  return (
    <>
      <header class="top">
        <nav aria-label="Where you are">
          <a class="brand" href={link("runs")}>
            ledgergym
          </a>
          <a href={link("runs")}>Runs</a>
          {params.baseline && <span>Comparison</span>}
          {!params.baseline && params.run && <a href={link("overview", { run: params.run })}>{params.run}</a>}
        </nav>
        <ThemeButton />
      </header>
      <main ref={main} tabIndex={-1}>
        <Page key={params.run} params={params} />
      </main>
      <footer>
        <kbd>j</kbd> <kbd>k</kbd> next and previous <kbd>Enter</kbd> open <kbd>u</kbd> up <kbd>/</kbd> search rollouts{" "}
        <kbd>c</kbd> compare ticked runs
      </footer>
    </>
  );
}
