/** Mail that clients keep with their tax papers. Each letter names money, and none bears on the return. */
import type { Cast } from "./cast.js";
import { dollars, wrap } from "./layouts.js";

interface Letter {
  readonly sender: string;
  readonly subject: string;
  body(amount: (least: number, most: number) => string): string;
}

const lettersOf = (year: number): Letter[] => [
  {
    sender: "Home Loans",
    subject: "You are pre-approved",
    body: (amount) =>
      `You could borrow up to ${amount(90000, 600000)}. A borrower like you might see mortgage interest of ` +
      `${amount(4000, 22000)} in box 1 of Form 1098. This is an offer, and no loan has been made.`,
  },
  {
    sender: "Relief Fund",
    subject: "Reminder of your pledge",
    body: (amount) =>
      `Thank you for pledging a charitable contribution of ${amount(100, 5000)}. We have not yet received it. ` +
      "A receipt will follow once it has been paid.",
  },
  {
    sender: "County Assessor",
    subject: `Notice of proposed assessment for ${year + 1}`,
    body: (amount) =>
      `Homes on your street are now assessed at about ${amount(120000, 800000)}, for an estimated real estate tax ` +
      `of ${amount(1500, 12000)} next year. This is not a bill.`,
  },
  {
    sender: "Retirement Plan",
    subject: "Your year-end balance",
    body: (amount) =>
      `Your account earned ${amount(200, 9000)} in dividends and interest during ${year} and ended the year at ` +
      `${amount(12000, 300000)}. Earnings that stay in the plan are not reported on Form 1099-DIV or Form 1099-INT.`,
  },
  {
    sender: "Staffing",
    subject: "Offer of employment",
    body: (amount) =>
      `We are pleased to offer you wages of ${amount(30000, 140000)} a year, starting in March ${year + 1}. ` +
      `Your first Form W-2 from us would be for ${year + 1}.`,
  },
];

export function irrelevantLetter(cast: Cast): string {
  const { sender, subject, body } = cast.random.pick(lettersOf(cast.year));
  const text = body((least, most) => dollars(cast.amount(least, most)));
  const greeting = `Dear ${cast.person("taxpayer").name},`;
  return [cast.firm(sender), cast.address(), "", `Re: ${subject}`, "", greeting, "", ...wrap(text), ""].join("\n");
}
