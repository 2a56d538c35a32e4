// The guide's steps for three job offers, by whatever means `press` has.

import { button, field, HOME_BOX } from "./browser.js";

export const QUESTION = "Which job offer should I take?";
export const OFFERS = ["Harbor Bank", "Tinker Labs", "City Council"];
export const ANSWERS = {
  Salary: ["72k", "64,000", "51000"],
  "The work": ["Fair", "Great", "Good"],
  Growth: ["Good", "Great", "Poor"],
  People: ["Fair", "Good", "Good"],
  Commute: ["55", "20", "10"],
};

export const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
export const word = (page, offer, name) => page.getByRole("group", { name: offer }).getByRole("radio", { name });
export const figure = (page, offer) => page.getByRole("textbox", { name: offer });

/** `look` is called on each screen, once it is filled in. */
export async function goThrough(page, press = (target) => target.click(), look = async () => {}) {
  const type = async (target, text) => {
    await press(target);
    await page.keyboard.type(text);
  };
  const next = async (name = "Next") => {
    await look();
    await press(button(page, name));
  };
  await type(field(page, HOME_BOX), QUESTION);
  await next("Start");
  for (const [at, offer] of OFFERS.entries()) await type(field(page, `Offer ${at + 1}`), offer);
  await next();
  for (const point of Object.keys(ANSWERS)) await press(field(page, point));
  await next();
  for (const [point, answers] of Object.entries(ANSWERS)) {
    await heading(page, point);
    for (const [at, answer] of answers.entries()) {
      if (/\d/.test(answer)) await type(figure(page, OFFERS[at]), answer);
      else await press(word(page, OFFERS[at], answer));
    }
    await next();
  }
  for (const point of ["The work", "Salary", "Growth", "Commute"])
    await press(page.getByRole("button", { name: point }));
  await next("See the verdict");
  await field(page, "Verdict").waitFor();
  await look();
}
