export {
  type BoardControls,
  type BoardOptions,
  type BoardView,
  type Payout,
  SimulatedBoard,
} from './board/simulated-board.js';
export { SandboxProblem } from './problem.js';
export { SandboxClient } from './sandbox-client.js';
export { type Sandbox, type SandboxOptions, startSandbox } from './start-sandbox.js';
export type { PaymentView, PayResult } from './wechat/control.routes.js';
export type { MerchantCredentials } from './wechat/merchants.js';
export type { Delivery } from './wechat/notifications.js';
