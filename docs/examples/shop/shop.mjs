import { products, wishes } from "./catalogue.mjs";

const SEARCH_PAGE = {
  observation: 'Search page. To find products, act with "search" and your words.',
  reward: 0,
  done: false,
};

export default function shop() {
  let wish;
  let found;
  let product;
  let chosen;

  const price = () =>
    Object.entries(chosen).reduce((sum, [name, value]) => sum + product.options[name][value], product.price);

  /** The search page takes any words, so it lists no actions. */
  function page() {
    if (!found) return SEARCH_PAGE;
    if (!product) {
      const observation = `Results:\n${found.map(({ name, price }) => `${name}, from $${price}`).join("\n")}`;
      return { observation, reward: 0, done: false, actions: [...found.map(({ name }) => `click ${name}`), "back"] };
    }
    const options = Object.entries(product.options);
    const choices = options.map(([name]) => `${name}: ${chosen[name] ?? "not chosen"}`).join(", ");
    const actions = options.flatMap(([, values]) => Object.keys(values).map((value) => `choose ${value}`));
    const observation = `${product.name}, $${price()}. It is ${product.features.join(" and ")}. ${choices}.`;
    return { observation, reward: 0, done: false, actions: [...actions, "buy", "back"] };
  }

  function search(query) {
    const words = query.toLowerCase().split(/\W+/);
    const hits = products.filter(({ name }) =>
      name
        .toLowerCase()
        .split(" ")
        .some((word) => words.includes(word) || words.includes(`${word}s`)),
    );
    if (hits.length === 0) return { ...SEARCH_PAGE, observation: `Nothing was found. ${SEARCH_PAGE.observation}` };
    found = hits;
    return page();
  }

  /** The share of the wishes that are met, or nothing for the wrong kind of thing. */
  function buy() {
    const met = [
      ...wish.features.map((feature) => product.features.includes(feature)),
      ...Object.entries(wish.options).map(([name, value]) => chosen[name] === value),
      price() <= wish.budget,
    ];
    const reward = product.kind === wish.kind ? met.filter(Boolean).length / met.length : 0;
    const bought = [product.name, ...Object.values(chosen)].join(", ");
    return { observation: `You bought: ${bought}, for $${price()}.`, reward, done: true };
  }

  return {
    reset(seed) {
      wish = wishes[seed];
      if (!wish) throw new Error(`The seeds are 0 to ${wishes.length - 1}.`);
      found = product = undefined;
      return page();
    },
    step(action) {
      const [, verb, rest] = /^\s*(\w*)\s*(.*)$/s.exec(action);
      if (!found) return verb.toLowerCase() === "search" ? search(rest) : page();
      if (verb === "buy") return buy();
      if (verb === "click") [product, chosen] = [found.find(({ name }) => name === rest), {}];
      else if (verb === "choose")
        chosen[Object.keys(product.options).find((name) => rest in product.options[name])] = rest;
      else if (product) product = undefined;
      else found = undefined;
      return page();
    },
  };
}
