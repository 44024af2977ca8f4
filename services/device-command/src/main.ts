import { runService } from '#libs/service';
import { deviceCommand } from './index.js';

await runService(deviceCommand);
