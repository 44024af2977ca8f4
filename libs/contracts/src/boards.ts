import { calls } from './contract.js';
import { BoardService } from './gen/scanvend/boards/v1/boards_pb.js';

export * from './gen/scanvend/boards/v1/boards_pb.js';

export const Boards = calls('device-command', BoardService);
