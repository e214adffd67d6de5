/** Collects the rules of a grammar in GBNF, llama.cpp's notation. */
export interface Rules {
  /** Returns the new rule's name. `body` is given that name, so that a rule can refer to itself. */
  add(body: string | ((name: string) => string)): string;
  grammar(root: string): string;
}

/** JSON on one line, so that a line break always ends a value. */
const jsonRules = String.raw`
value ::= object | array | string | number | boolean | "null"
object ::= "{" (string colon value (comma string colon value)*)? "}"
array ::= "[" (value (comma value)*)? "]"
string ::= "\"" char* "\""
char ::= [^"\\\x00-\x1f] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4})
integer ::= "-"? natural
natural ::= "0" | [1-9] [0-9]{0,39}
number ::= integer ("." [0-9]{1,40})? ([eE] [-+]? [0-9]{1,3})?
boolean ::= "true" | "false"
comma ::= "," " "?
colon ::= ":" " "?
anything ::= [^\x00]*
`;

export function createRules(): Rules {
  const bodies: string[] = [];
  return {
    add(body: string | ((name: string) => string)): string {
      const index = bodies.push("") - 1;
      bodies[index] = typeof body === "string" ? body : body(`r${index}`);
      return `r${index}`;
    },
    grammar(root: string): string {
      return [`root ::= ${root}`, ...bodies.map((body, index) => `r${index} ::= ${body}`), jsonRules].join("\n");
    },
  };
}

/** GBNF shares JSON's escapes, apart from backspace and form feed. */
export function literal(text: string): string {
  return JSON.stringify(text).replace(/\\./g, (found) => ({ "\\b": "\\x08", "\\f": "\\x0c" })[found] ?? found);
}

export function oneOf(alternatives: readonly string[]): string {
  return `(${alternatives.join(" | ")})`;
}

/**
 * Free text that may end anywhere, but in which `tag` can only be followed by `after`.
 * There is a rule for each length of the tag seen so far; the tag's only "<" must be its first character.
 */
export function textUntil(tag: string, after: string, rules: Rules): string {
  return rules.add((start) => {
    const opened = rules.add((opened) => {
      const body = (seen: number): string => {
        const next = tag[seen] as string;
        const rest = seen === tag.length - 1 ? after : rules.add(body(seen + 1));
        return `(${literal(next)} ${rest} | "<" ${opened} | [^<${next}] ${start})?`;
      };
      return body(1);
    });
    return `("<" ${opened} | [^<] ${start})?`;
  });
}
