const SYMBOLS = new Map(
  Object.entries({
    ...{ le: "≤", leq: "≤", ge: "≥", geq: "≥", ne: "≠", neq: "≠", lt: "<", gt: ">", approx: "≈", pm: "±" },
    ...{ times: "×", cdot: "×", div: "÷", pi: "π", sqrt: "√", infty: "∞", cup: "∪", cap: "∩", dfrac: "\\frac" },
    ...{ tfrac: "\\frac", left: "", right: "", displaystyle: "", quad: " ", qquad: " " },
  }),
);

/** Full-width characters, typographic signs, bold type, tags and the LaTeX that models put around numbers, as plain text. */
export function plainText(text: string): string {
  return (
    text
      // Unicode normalisation alone would turn 2² into 22, and 2½ into 21/2.
      .replace(/⁻?[⁰¹²³⁴-⁹]+/g, "^$&")
      .replace(/(?<=\d)(?=[¼-¾⅐-⅞]|\\[dt]?frac)/g, " ")
      .replace(/(?<=\d)(?:[\u00a0\u202f\u2009'’]|\\,|\{,\}|,\\!)(?=\d{3}(?!\d))/g, ",")
      .normalize("NFKC")
      .replace(/(?<=[\w)])\*\*(?=-?\d)/g, "^")
      .replace(/\*\*|<\/?(?:b|[a-z_]{2,20})>/g, "")
      .replace(/[−–]|[▲△](?=\d)/g, "-")
      .replaceAll("⁄", "/")
      .replace(/<=|>=|(?<!\d)!=/g, (sign) => ({ "<=": "≤", ">=": "≥" })[sign] ?? "≠")
      .replace(/\^(?:\\circ|\{\\circ\})/g, "°")
      .replace(/\\(?:text|textbf|mathrm|mathbf|mbox)\{([^{}]*)\}/g, "$1")
      .replace(/\\\\|\\([a-z]+)/g, (command, name) => SYMBOLS.get(name) ?? command)
      .replace(/\\frac\{(-?[\d.]+)\}\{([\d.]+)\}|\\frac(\d)(\d)/g, "$1$3/$2$4")
      .replace(/([\^_√])\{(-?\d+|[a-z])\}(?!\d)/g, "$1$2")
      .replace(/\\\\|\\[()[\]!]|\\(?=[$% ])|\\[,;]/g, (found) => (found === "\\\\" ? found : ""))
      .replace(/(?<!\d)(\d+)分の(\d+)(?![\d間])/g, "$2/$1")
      .replace(/^-?\d{1,3}(?: \d{3})+(?:\.\d+)?$/, (spaced) => spaced.replaceAll(" ", ","))
  );
}
