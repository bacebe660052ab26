import com.fasterxml.jackson.databind.ObjectMapper;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.LocalDate;
import org.killbill.billing.account.api.ImmutableAccountData;
import org.killbill.billing.callcontext.InternalCallContext;
import org.killbill.billing.catalog.api.BillingMode;
import org.killbill.billing.catalog.api.BillingPeriod;
import org.killbill.billing.catalog.api.Currency;
import org.killbill.billing.catalog.api.Plan;
import org.killbill.billing.catalog.api.PlanPhase;
import org.killbill.billing.catalog.api.Product;
import org.killbill.billing.catalog.api.Usage;
import org.killbill.billing.invoice.api.Invoice;
import org.killbill.billing.invoice.api.InvoiceApiException;
import org.killbill.billing.invoice.generator.DefaultInvoiceGenerator;
import org.killbill.billing.invoice.generator.FixedAndRecurringInvoiceItemGenerator;
import org.killbill.billing.invoice.generator.UsageInvoiceItemGenerator;
import org.killbill.billing.invoice.optimizer.InvoiceOptimizerBase.AccountInvoices;
import org.killbill.billing.junction.BillingEvent;
import org.killbill.billing.junction.BillingEventSet;
import org.killbill.billing.util.config.definition.InvoiceConfig;
import org.killbill.clock.Clock;
import org.skife.config.ConfigurationObjectFactory;

/**
 * Runs Kill Bill's invoice generator with no database. Reads a JSON array of subscriptions, and prints for each the
 * amounts that its changes put on invoices. As in Kill Bill itself, an invoice is generated after every event.
 */
public class Invoices {
  /** A plan of null is a cancellation. */
  public record Event(String at, String invoicedAt, String plan, BigDecimal price, int seats, boolean isChange) {}

  public record Subscription(
      Currency currency, String zone, String created, int billingDay, BillingPeriod period, int fixedDays, List<Event> events) {}

  static final UUID ID = new UUID(0, 1);
  static final Map<Integer, DefaultInvoiceGenerator> GENERATORS = new HashMap<>();

  static class Events extends TreeSet<BillingEvent> implements BillingEventSet {
    Events() { super(Comparator.comparing(BillingEvent::getTotalOrdering)); }
    public boolean isAccountAutoInvoiceOff() { return false; }
    public boolean isAccountAutoInvoiceDraft() { return false; }
    public boolean isAccountAutoInvoiceReuseDraft() { return false; }
    public List<UUID> getSubscriptionIdsWithAutoInvoiceOff() { return List.of(); }
    public Map<String, Usage> getUsages() { return Map.of(); }
  }

  /** An object whose getters return these values, or else null. */
  static <T> T stub(Class<T> type, Map<String, ?> values) {
    return type.cast(Proxy.newProxyInstance(
        type.getClassLoader(), new Class<?>[] {type}, (self, method, args) -> values.get(method.getName())));
  }

  /** Kill Bill's default settings, but for the days of a month. */
  static DefaultInvoiceGenerator generator(int fixedDays) {
    // Kill Bill refuses to bill far ahead of today, so today is after every case.
    var clock = stub(Clock.class, Map.of("getUTCToday", new LocalDate(2100, 1, 1)));
    var settings = Map.of("org.killbill.invoice.proration.fixed.days", String.valueOf(fixedDays));
    InvoiceConfig config = new ConfigurationObjectFactory(settings::get).build(InvoiceConfig.class);
    return new DefaultInvoiceGenerator(
        clock, config, new FixedAndRecurringInvoiceItemGenerator(config, clock), new UsageInvoiceItemGenerator(null, config));
  }

  static BillingEvent billingEvent(Subscription subscription, Event event, long ordering) {
    boolean cancels = event.plan() == null;
    var values = new HashMap<String, Object>();
    values.put("getSubscriptionId", ID);
    values.put("getBundleId", ID);
    values.put("getTotalOrdering", ordering);
    values.put("getEffectiveDate", DateTime.parse(event.at()));
    values.put("getBillCycleDayLocal", subscription.billingDay());
    values.put("getBillingPeriod", cancels ? BillingPeriod.NO_BILLING_PERIOD : subscription.period());
    values.put("getRecurringPrice", event.price());
    values.put("getQuantity", event.seats());
    values.put("getUsages", List.of());
    if (!cancels) {
      var name = Map.of("getName", event.plan());
      values.put("getPlanPhase", stub(PlanPhase.class, name));
      values.put("getPlan", stub(Plan.class, Map.of(
          "getName", event.plan(),
          "getProduct", stub(Product.class, name),
          "getRecurringBillingMode", BillingMode.IN_ADVANCE)));
    }
    return stub(BillingEvent.class, values);
  }

  static List<String> amountsOf(Subscription subscription) throws InvoiceApiException {
    var generator = GENERATORS.computeIfAbsent(subscription.fixedDays(), Invoices::generator);
    var account = stub(ImmutableAccountData.class, Map.of("getId", ID));
    var zone = DateTimeZone.forID(subscription.zone());
    var created = DateTime.parse(subscription.created());
    // Kill Bill dates an account's events by the offset that its zone had when it was created.
    var offset = DateTimeZone.forOffsetMillis(zone.getOffset(created));
    var events = new Events();
    var invoices = new ArrayList<Invoice>();
    var amounts = new ArrayList<String>();
    for (Event event : subscription.events()) {
      events.add(billingEvent(subscription, event, events.size()));
      var now = DateTime.parse(event.invoicedAt());
      var context = new InternalCallContext(1L, 1L, zone, offset, created, ID, "test", null, null, null, null, now, now);
      var earlier = new AccountInvoices(null, null, invoices);
      Invoice invoice = generator
          .generateInvoice(account, events, earlier, null, context.toLocalDate(now), subscription.currency(), null, List.of(), context)
          .getInvoice();
      if (invoice == null) continue;
      invoices.add(invoice);
      if (event.isChange()) invoice.getInvoiceItems().forEach(item -> amounts.add(item.getAmount().toPlainString()));
    }
    return amounts;
  }

  public static void main(String[] args) throws Exception {
    var json = new ObjectMapper();
    var results = new ArrayList<List<String>>();
    for (Subscription subscription : json.readValue(System.in, Subscription[].class)) {
      try {
        results.add(amountsOf(subscription));
      } catch (InvoiceApiException | IllegalStateException refusal) {
        // Kill Bill cannot bill some histories at all, which counts as a disagreement.
        results.add(List.of(refusal.getMessage()));
      }
    }
    json.writeValue(System.out, results);
  }
}
