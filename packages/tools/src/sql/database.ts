export interface Rows {
  columns: string[];
  /** As text, with `null` for NULL. */
  rows: (string | null)[][];
  /** What the reader has to know about the data, such as a row that was left out of a CSV file. */
  notes?: string[];
}

export interface QueryLimits {
  maxRows: number;
  timeoutMs: number;
  signal: AbortSignal;
}

export interface Database {
  dialect: "SQLite" | "PostgreSQL";
  /** A query that gives the name and the definition of each table and view. */
  schemaQuery: string;
  /** A query that gives each column's table, quoted if it needs to be, and its name. */
  columnsQuery: string;
  /** Runs one statement, read-only. Returns up to one row more than `maxRows`, to show that there are more. */
  query(statement: string, limits: QueryLimits): Promise<Rows>;
}
