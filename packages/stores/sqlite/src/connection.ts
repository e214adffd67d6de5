import { kangaeError } from "@kangae/core";
import type Libsql from "libsql";

type Parameter = string | number;

/** All our use of libsql goes through here, because it aborts the process on values that it cannot convert. */
export interface Connection {
  exec(sql: string): void;
  run(sql: string, ...parameters: Parameter[]): void;
  /** The first column of the first row, if there is one. */
  number(sql: string, ...parameters: Parameter[]): number | undefined;
  /** The first column of each row. Select it `AS BLOB`: libsql aborts on text that a damaged file has made invalid. */
  texts(sql: string, ...parameters: Parameter[]): string[];
  /** Runs `work` in a transaction that holds the database's write lock throughout. */
  locked<Value>(work: () => Value): Value;
  close(): void;
}

export type Connect = (path: string) => Connection;

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export async function loadDriver(): Promise<Connect> {
  const { default: Database } = await import("libsql");
  return (path: string): Connection => wrap(new Database(path));
}

/** On a connection of its own and one of libsql's threads, so the process goes on meanwhile. */
export async function execInBackground(path: string, sql: string): Promise<void> {
  const { default: Database } = await import("libsql/promise");
  const database = new Database(path, {});
  try {
    await database.exec(sql);
  } finally {
    database.close();
  }
}

function wrap(database: Libsql.Database): Connection {
  const statements = new Map<string, Libsql.Statement>();

  function prepare(sql: string): Libsql.Statement {
    const statement = statements.get(sql) ?? database.prepare(sql);
    statements.set(sql, statement);
    return statement;
  }

  // Always `all`: a statement that has not run to its end keeps a read transaction open.
  function column<Value>(sql: string, parameters: Parameter[]): Value[] {
    return prepare(sql).pluck().all(bindable(parameters)) as Value[];
  }

  return {
    exec: (sql: string): void => void database.exec(sql),
    run: (sql: string, ...parameters: Parameter[]): void => void prepare(sql).run(bindable(parameters)),
    number: (sql: string, ...parameters: Parameter[]): number | undefined => column<number>(sql, parameters)[0],
    texts: (sql: string, ...parameters: Parameter[]): string[] =>
      column<ArrayBuffer>(sql, parameters).map((bytes) => utf8.decode(bytes)),
    locked<Value>(work: () => Value): Value {
      database.exec("BEGIN IMMEDIATE");
      try {
        const value = work();
        database.exec("COMMIT");
        return value;
      } finally {
        // SQLite rolls back by itself after some failures, such as a full disk.
        if (database.inTransaction) database.exec("ROLLBACK");
      }
    },
    close(): void {
      statements.clear();
      database.close();
    },
  };
}

function bindable(parameters: Parameter[]): Parameter[] {
  for (const value of parameters) {
    if (typeof value === "string" ? value.isWellFormed() : Number.isSafeInteger(value) && value >= 0) continue;
    const given = typeof value === "string" ? "text with an unpaired surrogate" : String(value);
    const rule = "Ids and entries must be well-formed text, and positions and limits whole numbers from 0";
    throw kangaeError("invalid_argument", `${rule}, but the store was given ${given}.`);
  }
  return parameters;
}
