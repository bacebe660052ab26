"""Effects on the fee, the coupons and the net."""

from __future__ import annotations

from core import Invoice, Parameters, documented_discount, effect, percent_of


@effect("service_fee", "fee")
def service_fee(at: Invoice, value: int, params: Parameters) -> int:
    return value + params["amount"]


@effect("support_surcharge", "fee")
def support_surcharge(at: Invoice, value: int, params: Parameters) -> int:
    return value + percent_of(params["percent"], at.subscription)


@effect("fee_per_seat", "fee")
def fee_per_seat(at: Invoice, value: int, params: Parameters) -> int:
    return value + params["amount"] * at.period.closing.seats


@effect("usage_commitment", "fee")
def usage_commitment(at: Invoice, value: int, params: Parameters) -> int:
    return value + max(0, params["amount"] - at.usage_charges)


@effect("loyalty_rebate", "fee")
def loyalty_rebate(at: Invoice, value: int, params: Parameters) -> int:
    return value - percent_of(params["percent"], at.previous.results["net"]) if at.previous else value


@effect("one_base_fee_per_family", "fee")
def one_base_fee_per_family(at: Invoice, value: int, params: Parameters) -> int:
    older = [other for other in at.account.related if other.start < at.account.start]
    if any(period.start <= at.period.start < period.end for other in older for period in other.periods):
        return value - percent_of(params["percent"], at.plan_line)
    return value


@effect("coupon_grace", "coupon_periods")
def coupon_grace(at: Invoice, value: int, params: Parameters) -> int:
    return value + params["periods"]


@effect("coupon_never_ends", "coupon_periods")
def coupon_never_ends(at: Invoice, value: int, params: Parameters) -> int:
    return 99


@effect("coupon_once", "coupon_periods")
def coupon_once(at: Invoice, value: int, params: Parameters) -> int:
    return 1


@effect("coupon_skips_usage", "discountable")
def coupon_skips_usage(at: Invoice, value: int, params: Parameters) -> int:
    return value - at.usage_charges


@effect("coupon_on_plan_only", "discountable")
def coupon_on_plan_only(at: Invoice, value: int, params: Parameters) -> int:
    return at.plan_line


@effect("percentages_added", "discount")
def percentages_added(at: Invoice, value: int, params: Parameters) -> int:
    amount = at.results["discountable"]
    share = percent_of(sum(coupon.percent_off for coupon in at.coupons), amount)
    return min(amount, share + sum(coupon.amount_off for coupon in at.coupons))


@effect("best_coupon_only", "discount")
def best_coupon_only(at: Invoice, value: int, params: Parameters) -> int:
    return max(documented_discount([coupon], at.results["discountable"]) for coupon in at.coupons)


@effect("fixed_coupons_first", "discount")
def fixed_coupons_first(at: Invoice, value: int, params: Parameters) -> int:
    amount = at.results["discountable"]
    left = max(0, amount - sum(coupon.amount_off for coupon in at.coupons))
    for coupon in at.coupons:
        left -= percent_of(coupon.percent_off, left)
    return amount - left


@effect("coupons_ignored", "discount")
def coupons_ignored(at: Invoice, value: int, params: Parameters) -> int:
    return 0


@effect("discount_capped", "discount")
def discount_capped(at: Invoice, value: int, params: Parameters) -> int:
    return min(value, params["amount"])


@effect("negotiated_discount", "net")
def negotiated_discount(at: Invoice, value: int, params: Parameters) -> int:
    return value - percent_of(params["percent"], value)


@effect("minimum_invoice", "net")
def minimum_invoice(at: Invoice, value: int, params: Parameters) -> int:
    return max(value, params["amount"])


@effect("growth_cap", "net")
def growth_cap(at: Invoice, value: int, params: Parameters) -> int:
    last_net = at.previous.results["net"] if at.previous else 0
    return min(value, last_net + percent_of(params["percent"], last_net)) if last_net > 0 else value


@effect("large_invoice_discount", "net")
def large_invoice_discount(at: Invoice, value: int, params: Parameters) -> int:
    return value - percent_of(params["percent"], max(0, value - params["amount"]))
