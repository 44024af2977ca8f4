import { type Answer, dataOf } from './client';

const LARGEST_PAGE = 200;
const MAX_PAGES = 25;

interface PageRequest {
  readonly limit: number;
  readonly cursor?: string;
}

export type LoadPage<Item> = (
  page: PageRequest,
) => Promise<Answer<{ items: Item[]; nextCursor: string | null }>>;

/** For a list that is short by nature, such as a tenant's resellers. */
export async function readAll<Item>(load: LoadPage<Item>): Promise<Item[]> {
  const all: Item[] = [];
  let cursor: string | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const { items, nextCursor } = await dataOf(load({ limit: LARGEST_PAGE, cursor }));
    all.push(...items);
    if (nextCursor === null) return all;
    cursor = nextCursor;
  }
  throw new Error(`The list has more than ${MAX_PAGES * LARGEST_PAGE} items`);
}
