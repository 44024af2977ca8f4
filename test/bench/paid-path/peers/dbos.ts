// The sale as one durable workflow, which DBOS resumes from its last step after a crash.
import { createRequire } from 'node:module';
import { bookEarnings, connectToBoards, markPaid, receivePayments, settings } from './shop.js';
import type { Trade } from './shop.js';

// Not an import, which the linters would look for in a clone that has never run the benchmark.
const { DBOS } = createRequire(import.meta.url)('@dbos-inc/dbos-sdk');

/** As ScanVend's defaults. */
const MAX_SENDS = 6;
const RETRY_SECONDS = 5;

const sell = DBOS.registerWorkflow(
  async (trade: Trade) => {
    const order = await DBOS.runStep(() => markPaid(trade), { name: 'markPaid' });
    if (!order) return;
    for (let sends = 0; sends < MAX_SENDS; sends++) {
      await DBOS.runStep(() => dispense(order.imei, trade.out_trade_no, order.coins), {
        name: 'dispense',
      });
      const receipt = await DBOS.recv('receipt', RETRY_SECONDS);
      if (receipt) return DBOS.runStep(() => bookEarnings(receipt), { name: 'bookEarnings' });
    }
  },
  { name: 'sell' },
);

DBOS.setConfig({
  name: 'bench',
  systemDatabaseUrl: settings.databaseUrl,
  enableOTLP: false,
  tracingEnabled: false,
  logLevel: 'warn',
});
// A receipt is acknowledged, and WeChat answered, once DBOS has committed what they said.
const dispense = await connectToBoards((receipt) => DBOS.send(receipt.id, receipt, 'receipt'));
await DBOS.launch();
await receivePayments((trade) =>
  DBOS.startWorkflow(sell, { workflowID: trade.out_trade_no })(trade),
);
