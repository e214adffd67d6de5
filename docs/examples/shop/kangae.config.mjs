export default {
  agents: {
    shopper: {
      instructions: "You shop for a customer. Buy the one product, with its options, that best meets the request.",
      environment: { use: "./shop.mjs", maxSteps: 15 },
    },
  },
};
