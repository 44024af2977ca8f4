import { ApiProperty } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { IntegerField, Problem, TextField } from '#libs/http';

const DEFAULT_LIMIT = 50;
const MAX_LIMIT = 200;

export class PageQuery {
  @Type(() => Number)
  @IntegerField(1, MAX_LIMIT, { optional: true, description: `${DEFAULT_LIMIT} by default.` })
  limit = DEFAULT_LIMIT;

  @TextField(200, { optional: true, description: 'The nextCursor of the page before.' })
  cursor?: string;
}

export class StorePageQuery extends PageQuery {
  @TextField(64, { optional: true, description: 'Every store in reach by default.' })
  storeId?: string;
}

export abstract class Page<Item> {
  abstract items: Item[];

  @ApiProperty({ type: String, nullable: true, description: 'Null on the last page.' })
  nextCursor!: string | null;
}

/** Gets the id that the page before ended on. */
type Fetch<Item> = (lastId: string | undefined, count: number) => Promise<Item[]>;

/** Pages a list by its items' ids, so that new items never shift or repeat the rest. */
export class Pager {
  constructor(
    private readonly list: string,
    private readonly idPattern: RegExp,
  ) {}

  page<Item extends { id: string }>(query: PageQuery, fetch: Fetch<Item>): Promise<Page<Item>> {
    return this.pageBy('id', query, fetch);
  }

  /** For items whose id goes by another name. */
  async pageBy<Key extends string, Item extends Record<Key, string>>(
    key: Key,
    { cursor, limit }: PageQuery,
    fetch: Fetch<Item>,
  ): Promise<Page<Item>> {
    // One more than fits tells whether there is another page.
    const found = await fetch(cursor === undefined ? undefined : this.idIn(cursor), limit + 1);
    const last = found.length > limit ? found[limit - 1] : undefined;
    return { items: found.slice(0, limit), nextCursor: last ? this.cursorAt(last[key]) : null };
  }

  private cursorAt(id: string): string {
    return Buffer.from(`${this.list}:${id}`).toString('base64url');
  }

  private idIn(cursor: string): string {
    const id = Buffer.from(cursor, 'base64url')
      .toString()
      .slice(this.list.length + 1);
    if (this.idPattern.test(id) && this.cursorAt(id) === cursor) return id;
    throw new Problem(400, 'invalid_cursor', 'cursor must be a nextCursor that this list gave.');
  }
}
