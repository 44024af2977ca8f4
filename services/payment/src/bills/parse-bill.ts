import { pipeline, type Readable } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { BadBill } from './bill-cells.rules.js';
import { BillReader, type Row } from './bill-reader.rules.js';

const MAX_LINE_BYTES = 16_384;

interface Line {
  readonly record: string[];
  readonly info: { readonly lines: number };
}

/** The rows are to be trusted only once the last has been read, when the summary is checked. */
export async function* parseBill(bytes: Readable, mchId: string): AsyncGenerator<Row> {
  const parser = parse({
    bom: true,
    quote: false,
    record_delimiter: ['\r\n', '\n'],
    relax_column_count: true,
    skip_empty_lines: true,
    max_record_size: MAX_LINE_BYTES,
    info: true,
  });
  // An error in either stream ends the loop below.
  const lines: AsyncIterable<Line> = pipeline(bytes, parser, () => undefined);

  const reader = new BillReader(mchId);
  let lineNo = 0;
  try {
    for await (const { record, info } of lines) {
      lineNo = info.lines;
      const row = reader.read(record);
      if (row) yield row;
    }
    reader.finish();
  } catch (cause) {
    if (cause instanceof CsvError) throw new BadBill(cause.message, { cause });
    if (cause instanceof BadBill)
      throw new BadBill(`at line ${lineNo}, ${cause.message}`, { cause });
    throw cause;
  }
}
