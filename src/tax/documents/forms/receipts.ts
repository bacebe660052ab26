import type {
  CareReceipt,
  EducatorExpense,
  EstimatedPayment,
  Gift,
  MedicalBill,
  PropertyTaxBill,
} from "../../household/index.js";
import { type Cast, STATE } from "../cast.js";
import type { Paper } from "../paper.js";

const GIFTS: Readonly<Record<Gift["kind"], { readonly what: string; readonly amountLabel: string }>> = {
  cash: { what: "Cash or check", amountLabel: "Amount received" },
  goods: { what: "Used clothing and household goods", amountLabel: "Fair market value" },
  appreciated_stock: { what: "Appreciated stock, held over a year", amountLabel: "Fair market value" },
};

export function giftReceipt(gift: Gift, cast: Cast): Paper {
  const { what, amountLabel } = GIFTS[gift.kind];
  return {
    kind: "gift_receipt",
    title: "Charitable Contribution Receipt",
    year: cast.year,
    parties: cast.receipt(cast.firm("Food Bank", "Animal Shelter", "Relief Fund"), "Donor", gift.owner),
    fields: [
      ["", "Date of gift", cast.dayInYear()],
      ["", "Kind of gift", what],
      ["", amountLabel, gift.amount],
    ],
    note: "We are a public charity under section 501(c)(3). No goods or services were given in return.",
  };
}

export function medicalStatement(bill: MedicalBill, cast: Cast): Paper {
  return {
    kind: "medical_statement",
    title: "Medical Expense Statement",
    year: cast.year,
    parties: cast.receipt(cast.firm("Clinic", "Dental", "Hospital", "Pharmacy"), "Patient", bill.owner),
    fields: [
      ["", "Charges before network discount", bill.amount + cast.amount(20, 900)],
      ["", "Paid by patient", bill.amount],
      ["", "Reimbursed to patient by insurance", bill.reimbursed],
    ],
  };
}

export function propertyTaxReceipt(bill: PropertyTaxBill, cast: Cast): Paper {
  const realEstate = bill.kind === "real_estate";
  return {
    kind: "property_tax_receipt",
    title: "Property Tax Receipt",
    year: cast.year,
    parties: cast.receipt(cast.firm("County Treasurer"), "Owner", bill.owner),
    fields: [
      ["", "Kind of tax", realEstate ? "Real estate, personal residence" : "Personal property, by value"],
      ["", "Assessed value", (bill.amount / 100n) * BigInt(cast.random.int(50, 90)) * 100n],
      ["", "Date paid", cast.dayInYear()],
      ["", "Tax paid", bill.amount],
    ],
  };
}

export function careReceipt(receipt: CareReceipt, cast: Cast): Paper {
  return {
    kind: "care_receipt",
    title: "Dependent Care Receipt",
    year: cast.year,
    parties: cast.receipt(cast.firm("Day Care", "Care Center"), "Care provided for", receipt.dependent),
    fields: [
      ["", "Provider's TIN", cast.ein()],
      ["", "Total paid for care in the year", receipt.amount],
    ],
  };
}

export function educatorReceipt(expense: EducatorExpense, cast: Cast): Paper {
  return {
    kind: "educator_receipt",
    title: "Classroom Supplies Receipt",
    year: cast.year,
    parties: cast.receipt(cast.firm("School Supply"), "Educator", expense.owner),
    fields: [
      ["", "Date of purchase", cast.dayInYear()],
      ["", "Total paid, not reimbursed", expense.amount],
    ],
  };
}

export function estimatedPaymentReceipt(payment: EstimatedPayment, cast: Cast): Paper {
  const federal = payment.authority === "federal";
  const authority = federal ? "United States Treasury" : `State of ${STATE} Department of Revenue`;
  return {
    kind: "estimated_payment",
    title: "Estimated Tax Payment Confirmation",
    year: cast.year,
    parties: cast.receipt(authority, "Taxpayer", payment.owner),
    fields: [
      ["", "Kind of tax", federal ? "Federal income tax (Form 1040-ES)" : "State income tax"],
      ["", "Date paid", cast.dayInYear()],
      ["", "Amount paid", payment.amount],
    ],
  };
}
