import { describeBeforePayment } from './demo-stack/before-payment.scenarios.js';
import { describeSales } from './demo-stack/sales.scenarios.js';
import { useStack } from './demo-stack/stack.js';

useStack();
describeSales(['fleet']);
describeBeforePayment();
