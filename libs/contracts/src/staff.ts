import { calls } from './contract.js';
import { StaffService } from './gen/scanvend/staff/v1/staff_pb.js';

export * from './gen/scanvend/staff/v1/staff_pb.js';

export const Staff = calls('admin', StaffService);
