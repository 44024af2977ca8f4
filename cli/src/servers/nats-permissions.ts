import * as c from '#libs/contracts';

/** Patterns of subjects. The hub refuses every other. */
export interface Permissions {
  readonly pub: { readonly allow: string[] };
  readonly sub: { readonly allow: string[] };
}

interface Subject {
  readonly subject: string;
}

/** What a service sends, and the hints that it hears. The rest follows from the contracts. */
interface Needs {
  readonly emits?: readonly c.EventContract[];
  readonly calls?: readonly Subject[];
  readonly sends?: readonly string[];
  readonly hears?: readonly string[];
}

const STREAM = 'EVENTS';
const STORES_CALLS = 'store.*.up.print-dispatch.*';
const STORES_SIGNALS = 'store.*.down.>';
/** The hub gives a call from another account a reply subject of its own. */
const REPLIES_TO_STORES = '_R_.>';

const EVENTS = Object.values<unknown>(c).filter(
  (value): value is c.EventContract => (value as Partial<c.Contract>).kind === 'event',
);

const everyCallOf = (...groups: Readonly<Record<string, Subject>>[]): Subject[] =>
  groups.flatMap((group) => Object.values(group));
const changesOf = ({ subject }: c.ChangeContract): string => `${subject}.*`;

const NEEDS: Record<c.CentralService, Needs> = {
  admin: {
    calls: [
      ...everyCallOf(c.AgentPolicies, c.BoardEvidence, c.BoardFleet, c.Boards, c.Books, c.Catalog),
      ...everyCallOf(c.OrderReports, c.Printers, c.Reconciliation, c.Settlement, c.Wallets),
      ...everyCallOf(...c.STATEFUL_SERVICES.map(c.recordsOf)),
      ...c.FULFILMENT_SERVICES.map((service) => c.outputsOf(service).readOutputs),
      ...[c.Enrolment.inviteAgent, c.Enrolment.revokeAgent],
      ...[c.Orders.inspectOrder, c.Orders.listCases, c.Orders.closeCase],
      ...[c.Orders.previewDecision, c.Orders.decideOrder],
      ...[c.Orders.previewReversal, c.Orders.reverseOrder],
      ...[c.Payments.listMerchants, c.Payments.registerMerchant],
      ...[c.Payments.getRefund, c.Payments.listOwedRefunds, c.Payments.retryRefund],
    ],
  },
  catalog: {},
  'device-command': {
    emits: [c.FulfilmentFinished, c.FulfilmentUncertain],
    calls: everyCallOf(c.Bridge),
  },
  document: { sends: [changesOf(c.DocumentChanged)] },
  gateway: {
    calls: [
      ...[c.Documents.startUpload, c.Documents.completeUpload, c.Documents.getDocument],
      ...[c.Documents.preview, c.Documents.deleteFiles],
      ...[c.Enrolment.enrolAgent, c.Enrolment.identifyAgent, c.Payments.identifyCustomer],
      ...[c.Orders.describeMachine, c.Orders.createQuote, c.Orders.placeOrder, c.Orders.payOrder],
      ...[c.Orders.getOrder, c.Orders.listOrders, c.Orders.cancelOrder, c.Orders.openCase],
      ...[c.Orders.listSpares, c.Orders.reassignOrder],
      ...[c.Wallets.getWallet, c.Wallets.listWallets, c.Wallets.listWalletEntries],
      c.Wallets.refundWallet,
    ],
    // It stands in for the stores that come over HTTPS.
    sends: [STORES_CALLS],
    hears: [STORES_SIGNALS, changesOf(c.OrderChanged), changesOf(c.DocumentChanged)],
  },
  'mqtt-bridge': { emits: [c.BoardMessageReceived, c.BoardFlooded] },
  order: {
    emits: [
      ...[c.PrintRequested, c.PrintCancelRequested, c.PrintOrderEnded],
      ...[c.CoinsRequested, c.CoinsCancelRequested],
      ...[c.OrderCompleted, c.OrderReversed, c.TopUpCompleted, c.WalletMoved],
      ...[c.PaymentCloseRequested, c.RefundRequested],
    ],
    calls: [
      ...everyCallOf(c.CoinFulfilment, c.PrintFulfilment, c.PrintJobs),
      ...[c.Catalog.getMachine, c.Catalog.listStorePrinters, c.Catalog.resolveSticker],
      ...[c.Documents.composePrintFile, c.Documents.cutPrintFile, c.Documents.holdPrintFile],
      ...[c.Payments.prepay, c.Payments.expedite, c.Printers.getPrinter],
    ],
    // It alone raises the stream's replicas: whoever may change the stream can rename its events.
    sends: [changesOf(c.OrderChanged), `$JS.API.STREAM.UPDATE.${STREAM}`],
  },
  payment: {
    emits: [
      ...[c.PaymentSucceeded, c.PaymentClosed, c.RefundSucceeded],
      ...[c.UnwantedPaymentReceived, c.UnwantedPaymentReturned],
    ],
  },
  'print-dispatch': {
    emits: [c.FulfilmentFinished, c.FulfilmentUncertain, c.PrintWithdrawn],
    calls: [c.Documents.signDownload],
    sends: [STORES_SIGNALS, REPLIES_TO_STORES, changesOf(c.OrderChanged)],
    hears: [STORES_CALLS],
  },
  settlement: {
    calls: [
      ...everyCallOf(c.Bills, c.OrderRecords, c.PaymentRecords),
      ...everyCallOf(...c.SOURCES.map(c.sourceOf), ...c.FULFILMENT_SERVICES.map(c.outputsOf)),
      ...c.SOURCES.map((source) => c.recordsOf(source).getBacklog),
    ],
  },
};

/** The command line makes any call and looks after the stream, but announces nothing. */
export const CLI_PERMISSIONS: Permissions = {
  pub: { allow: ['rpc.>', '$JS.API.>'] },
  sub: { allow: ['_INBOX.cli.>'] },
};

export function permissionsOf(service: c.CentralService): Permissions {
  const { emits = [], calls = [], sends = [], hears = [] } = NEEDS[service];
  const hasOutbox = c.STATEFUL_SERVICES.some((name) => name === service);
  const events = hasOutbox ? [...emits, c.AlertRaised, c.AlertCleared] : emits;
  const confirmations = (hasOutbox ? events : [])
    .flatMap(({ consumers }) => consumers)
    .map((consumer) => c.recordsOf(consumer).listUnrecorded);
  const consumed = EVENTS.filter(({ consumers }) => consumers.some((name) => name === service));
  const toEnsureStream = ['INFO', 'CREATE'].map((verb) => `$JS.API.STREAM.${verb}.${STREAM}`);

  const published = [
    // Not the hub's "may answer what it receives", which would obey a reply subject such as an event's.
    '_INBOX.>',
    ...[c.presenceOf(service).ping, ...events, ...confirmations, ...calls].map((x) => x.subject),
    ...sends,
    ...(events.length > 0 ? toEnsureStream : []),
    ...consumed.flatMap((event) => consumerSubjects(service, event)),
  ];
  return {
    pub: { allow: [...new Set(published)] },
    sub: { allow: [`_INBOX.${service}.>`, `rpc.${service}.*`, ...hears] },
  };
}

function consumerSubjects(service: c.CentralService, { subject }: c.EventContract): string[] {
  const consumer = `${STREAM}.${service}_${subject.replaceAll('.', '_')}`;
  return [
    // The hub checks that the consumer's filter is the one in this subject.
    `$JS.API.CONSUMER.CREATE.${consumer}.${subject}`,
    `$JS.API.CONSUMER.INFO.${consumer}`,
    `$JS.API.CONSUMER.MSG.NEXT.${consumer}`,
    `$JS.ACK.${consumer}.>`,
    // Newer servers can put a domain and an account's hash first.
    `$JS.ACK.*.*.${consumer}.>`,
  ];
}
