export { formatYuan, MAX_ORDER_FEN, proRata } from './fen.js';
export { splitRevenue, WHOLE_BPS, type Portion, type Share } from './shares.js';
