import { PAGE_SIZE, type Paged } from "../../src/view/api.js";
import { counted, whole } from "../format.js";

export function Pager({ paged, noun, linkTo }: { paged: Paged; noun: string; linkTo(page: string): string }) {
  const { page, matching } = paged;
  const pages = Math.max(1, Math.ceil(matching / PAGE_SIZE));
  const to = (target: number) => (target >= 1 && target <= pages ? linkTo(String(target)) : undefined);
  return (
    <nav class="pager" aria-label="Pages">
      <span class="note" role="status">
        {counted(matching, noun)} · page {whole(page)} of {whole(pages)}
      </span>
      <LinkButton href={to(page - 1)}>Previous</LinkButton>
      <LinkButton href={to(page + 1)}>Next</LinkButton>
    </nav>
  );
}

export const LinkButton = ({ href, children }: { href?: string; children: string }) =>
  href ? (
    <a class="button" href={href}>
      {children}
    </a>
  ) : (
    <button type="button" disabled>
      {children}
    </button>
  );
