// Models that take long to solve, the same each time.

function dice() {
  let state = 1;
  return (/** @type {number} */ sides) => {
    state = (state * 48_271) % 2_147_483_647;
    return 1 + (state % sides);
  };
}

/** @type {<T>(length: number, item: (index: number) => T) => T[]} */
const many = (length, item) => Array.from({ length }, (_, index) => item(index));

/** @type {(kind: string, model: object) => string} */
const asDocument = (kind, model) => JSON.stringify({ weighpoint: 1, kind, title: "Heavy", model });

/** @type {(options: number, criteria: number) => string} */
export function table(options, criteria) {
  const roll = dice();
  const rows = many(options, (row) => [`Option ${row + 1}`, ...many(criteria, () => (99 + roll(9_900)) / 100)]);
  const headings = ["Option", ...many(criteria, (column) => `C${column + 1}`)];
  const weights = ["Weight", ...many(criteria, (column) => 1 + ((column * 7) % 9))];
  return [headings, weights, ...rows].map((row) => row.join("\t")).join("\n");
}

/** @type {(count: number) => string} */
export function electre(count) {
  const roll = dice();
  const options = many(count, (row) => `Option ${row + 1}`);
  const criteria = many(20, (column) => ({ name: `C${column + 1}`, weight: roll(9) }));
  const row = () => Object.fromEntries(criteria.map(({ name }) => [name, roll(99)]));
  const scores = Object.fromEntries(options.map((name) => [name, row()]));
  return asDocument("matrix", { options, criteria, scores, method: "electre_iii" });
}

/**
 * Options of nine outcomes each, whose payoffs hang on ten variables.
 * @param {number} branches
 */
export function tree(branches) {
  const roll = dice();
  const outcome = (/** @type {number} */ index) => ({
    name: `Outcome ${index + 1}`,
    probability: index < 8 ? 0.1 : "rest",
    payoff: `${roll(900)} * price${roll(10)}`,
  });
  const option = (/** @type {number} */ index) => ({
    name: `Plan ${index + 1}`,
    payoff: -roll(5_000),
    // biome-ignore lint/suspicious/noThenProperty: the format's name for what follows a branch
    then: { type: "chance", branches: many(9, outcome) },
  });
  const variables = Object.fromEntries(many(10, (index) => [`price${index + 1}`, 10 + roll(20)]));
  return asDocument("tree", { tree: { type: "decision", branches: many(branches / 10, option) }, variables });
}

/** @param {number} count */
export function rules(count) {
  const roll = dice();
  const rule = (/** @type {number} */ index) => {
    const from = Math.floor(index / 20) * 10;
    return [(index % 20) + 1, `[${from}..${from + 10})`, roll(500)].join("\t");
  };
  return ["If zone\tIf amount\tThen fee", ...many(count, rule)].join("\n");
}
