/** An option's values, each with what it adds to the price. */
const SIZES = { small: 0, medium: 0, large: 4 };

export const products = [
  {
    name: "Trail rain jacket",
    kind: "jacket",
    price: 68,
    features: ["waterproof", "hooded"],
    options: { colour: { green: 0, navy: 0 }, size: SIZES },
  },
  {
    name: "Summit rain jacket",
    kind: "jacket",
    price: 140,
    features: ["waterproof", "hooded"],
    options: { colour: { green: 0, red: 0 }, size: SIZES },
  },
  {
    name: "Town jacket",
    kind: "jacket",
    price: 45,
    features: ["hooded"],
    options: { colour: { green: 0, black: 0 }, size: SIZES },
  },
  {
    name: "Steel bottle",
    kind: "bottle",
    price: 18,
    features: ["insulated"],
    options: { volume: { "500 ml": 0, "1 litre": 9 } },
  },
  {
    name: "Camp bottle",
    kind: "bottle",
    price: 16,
    features: ["insulated", "dishwasher safe"],
    options: { volume: { "500 ml": 0, "1 litre": 6 } },
  },
  {
    name: "Light bottle",
    kind: "bottle",
    price: 7,
    features: ["dishwasher safe"],
    options: { volume: { "500 ml": 0, "1 litre": 2 } },
  },
  {
    name: "Reading lamp",
    kind: "lamp",
    price: 32,
    features: ["dimmable"],
    options: { colour: { white: 0, black: 0 } },
  },
  {
    name: "Tent lamp",
    kind: "lamp",
    price: 27,
    features: ["dimmable", "rechargeable"],
    options: { colour: { orange: 0, black: 0 } },
  },
];

/** What each customer wants, by seed. The model learns it only from the case's question. */
export const wishes = [
  { kind: "jacket", features: ["waterproof"], options: { colour: "green", size: "medium" }, budget: 80 },
  { kind: "bottle", features: ["insulated", "dishwasher safe"], options: { volume: "1 litre" }, budget: 25 },
  { kind: "lamp", features: ["rechargeable"], options: { colour: "black" }, budget: 30 },
];
