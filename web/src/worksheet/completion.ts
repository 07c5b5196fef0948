import type {
  Completion,
  CompletionContext,
  CompletionResult,
  CompletionSource,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { QueryClient } from "@tanstack/react-query";
import { currentLogin } from "../api/login";
import { select } from "../api/records";
import { parseName, written, type Name } from "../api/sqlText";
import { KINDS } from "../pipeline/model";
import { columnsQuery, type Catalog, type CatalogObject } from "./catalog";

const PART = String.raw`(?:"(?:[^"\n]|"")+"|[A-Za-z_][\w$]*)`;
const QUALIFIER = new RegExp(String.raw`(?:${PART}\.){0,3}[\w$]*$`);
const MENTION = new RegExp(
  String.raw`\b(?:from|join|update|into|using)\s+(${PART}(?:\.${PART}){0,2})(?=(?:\s+(?:as\s+)?(${PART}))?)`,
  "gi",
);

function option(name: string, detail: string, boost = 0): Completion {
  const text = written([name]);
  return {
    label: text === name ? name.toLowerCase() : name,
    apply: text === name ? undefined : text,
    detail,
    boost,
  };
}

/** Proposes the names of the catalog, and the columns of the tables that the statement mentions. */
class Completer {
  private readonly session = currentLogin.get()?.worksheets;

  constructor(
    private readonly catalog: Catalog,
    private readonly client: QueryClient,
    private readonly statement: string,
  ) {}

  async unqualified(): Promise<Completion[]> {
    const columns = await Promise.all(this.mentions().map(([, table]) => this.columns(table)));
    return [
      ...columns.flat(),
      ...this.objects(this.session?.database, this.session?.schema),
      ...this.schemas(this.session?.database),
      ...[...this.catalog.keys()].map((name) => option(name, "database")),
      ...(await this.functions()),
    ];
  }

  async after(path: Name): Promise<Completion[]> {
    const aliased = this.mentions().find(([alias]) => path.length === 1 && alias === path[0]);
    const table = aliased?.[1] ?? this.resolve(path);
    if (table) return this.columns(table);
    if (path.length === 2) return this.objects(path[0], path[1]);
    return [...this.schemas(path[0]), ...this.objects(this.session?.database, path[0])];
  }

  private mentions(): [string | undefined, CatalogObject][] {
    return [...this.statement.matchAll(MENTION)].flatMap(([, name = "", alias = ""]) => {
      const table = this.resolve(parseName(name) ?? []);
      return table ? [[parseName(alias)?.[0], table]] : [];
    });
  }

  private resolve(path: Name): CatalogObject | undefined {
    return this.inSchema(
      path.at(-3) ?? this.session?.database,
      path.at(-2) ?? this.session?.schema,
    ).find(({ name }) => name[2] === path.at(-1));
  }

  private inSchema(database?: string | null, schema?: string | null): CatalogObject[] {
    return this.catalog.get(database ?? "")?.get(schema ?? "") ?? [];
  }

  private objects(database?: string | null, schema?: string | null): Completion[] {
    return this.inSchema(database, schema).map(({ name, kind }) =>
      option(name[2] ?? "", KINDS[kind].label.toLowerCase(), 1),
    );
  }

  private schemas(database?: string | null): Completion[] {
    return [...(this.catalog.get(database ?? "")?.keys() ?? [])].map((name) =>
      option(name, "schema"),
    );
  }

  private async columns(table: CatalogObject): Promise<Completion[]> {
    const columns = await this.client.fetchQuery(columnsQuery(table)).catch(() => []);
    return columns.map(({ name, type }) => option(name, type, 2));
  }

  private async functions(): Promise<Completion[]> {
    const queryFn = (): Promise<{ name: string }[]> => select("SHOW FUNCTIONS");
    const rows = await this.client
      .fetchQuery({ queryKey: ["functions"], queryFn, staleTime: Infinity })
      .catch(() => []);
    return rows.map(({ name }) => ({ label: written([name]), detail: "function", boost: -1 }));
  }
}

export function nameCompletion(catalog: Catalog, client: QueryClient): CompletionSource {
  return async (context: CompletionContext): Promise<CompletionResult | null> => {
    const typed = context.matchBefore(QUALIFIER)?.text ?? "";
    let node = syntaxTree(context.state).resolveInner(context.pos, -1);
    if ((!typed && !context.explicit) || /String|Comment|Number/.test(node.name)) return null;
    while (node.parent && node.name !== "Statement") node = node.parent;
    const completer = new Completer(catalog, client, context.state.sliceDoc(node.from, node.to));
    const word = /[\w$]*$/.exec(typed)?.[0] ?? "";
    const path = parseName(typed.slice(0, -word.length - 1));
    const options = await (path ? completer.after(path) : completer.unqualified());
    return { from: context.pos - word.length, options, validFor: /^[\w$]*$/ };
  };
}
