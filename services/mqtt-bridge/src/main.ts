import { runService } from '#libs/service';
import { mqttBridge } from './index.js';

await runService(mqttBridge);
