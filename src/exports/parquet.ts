import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import { required } from "../core/errors.js";

/** A scalar, a list of one type, or a struct. Everything may be null. */
export type ColumnType = keyof typeof SCALARS | readonly [ColumnType] | Columns;
export interface Columns {
  readonly [name: string]: ColumnType;
}
export type Row = Readonly<Record<string, unknown>>;

type GroupMetadata = ParquetWriter["row_groups"][number];

export interface RowGroup {
  readonly bytes: Uint8Array;
  /** Its offsets count from the start of a file that holds this group alone. */
  readonly metadata: GroupMetadata;
}

const SCALARS = {
  string: { type: "BYTE_ARRAY", converted_type: "UTF8" },
  integer: { type: "INT32" },
  float: { type: "DOUBLE" },
  json: { type: "BYTE_ARRAY", converted_type: "JSON", logical_type: { type: "JSON" } },
} as const;

const MAGIC_LENGTH = "PAR1".length;

const isList = (type: ColumnType): type is readonly [ColumnType] => Array.isArray(type);

function schemaOf(name: string, type: ColumnType): SchemaElement[] {
  const element = { name, repetition_type: "OPTIONAL" } as const;
  if (typeof type === "string") return [{ ...element, ...SCALARS[type] }];
  if (isList(type)) {
    return [
      { ...element, converted_type: "LIST", num_children: 1 },
      { name: "list", repetition_type: "REPEATED", num_children: 1 },
      ...schemaOf("element", type[0]),
    ];
  }
  const fields = Object.entries(type);
  return [{ ...element, num_children: fields.length }, ...fields.flatMap((field) => schemaOf(...field))];
}

function startFile(columns: Columns): { file: ParquetWriter; buffer: ByteWriter } {
  const fields = Object.entries(columns);
  const schema = [{ name: "root", num_children: fields.length }, ...fields.flatMap((field) => schemaOf(...field))];
  const buffer = new ByteWriter();
  return { file: new ParquetWriter({ writer: buffer, schema, statistics: false }), buffer };
}

/** Encodes and compresses apart from the file, so that groups can be made on many threads. */
export function encodeRowGroup(columns: Columns, rows: readonly Row[]): RowGroup {
  const { file, buffer } = startFile(columns);
  const columnData = Object.keys(columns).map((name) => ({
    name,
    data: rows.map((row) => row[name]),
    offsetIndex: false,
  }));
  file.write({ columnData, rowGroupSize: rows.length });
  return { bytes: buffer.getBytes().slice(MAGIC_LENGTH), metadata: required(file.row_groups[0], "row group") };
}

function moveBy(distance: bigint, metadata: GroupMetadata): void {
  for (const column of metadata.columns) {
    const pages = required(column.meta_data, "column metadata");
    column.file_offset += distance;
    pages.data_page_offset += distance;
    if (pages.dictionary_page_offset !== undefined) pages.dictionary_page_offset += distance;
  }
}

/** The bytes of one Parquet file that holds these groups. */
export async function* joinRowGroups(columns: Columns, groups: AsyncIterable<RowGroup>): AsyncGenerator<Uint8Array> {
  const { file, buffer } = startFile(columns);
  yield buffer.getBytes().slice();
  let written = 0n;
  for await (const { bytes, metadata } of groups) {
    moveBy(written, metadata);
    file.row_groups.push(metadata);
    file.num_rows += metadata.num_rows;
    written += BigInt(bytes.length);
    yield bytes;
  }
  file.finish();
  yield buffer.getBytes().subarray(MAGIC_LENGTH);
}
