import { CENTRAL_SERVICES } from '#libs/contracts';
import { describeCrashes } from './demo-stack/crashes.scenarios.js';
import { describeSales } from './demo-stack/sales.scenarios.js';
import { useStack } from './demo-stack/stack.js';

useStack(['--split']);
describeSales(CENTRAL_SERVICES);
describeCrashes();
