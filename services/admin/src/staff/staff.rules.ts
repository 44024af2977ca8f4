import {
  CHOSEN_ID,
  type CreateStaffRequest,
  type Fields,
  Refusal,
  StaffRole,
} from '#libs/contracts';
import { CHOSEN_ID_FORM } from '../id.rules.js';

export const STAFF_NAME = /^(?=.*\S)\P{Cc}{1,100}$/u;
const TOKEN = /^[!-~]{32,256}$/;

export function checkNewStaff(staff: Fields<CreateStaffRequest>): Refusal | undefined {
  if (!CHOSEN_ID.test(staff.id)) return invalid(`id must be ${CHOSEN_ID_FORM}.`);
  if (!STAFF_NAME.test(staff.name)) return invalid('name must be one line of 1 to 100 characters.');
  if (!TOKEN.test(staff.token)) {
    return invalid('token must be 32 to 256 ASCII characters, without spaces.');
  }

  if (staff.role === StaffRole.UNSPECIFIED || !(staff.role in StaffRole)) {
    return invalid('role must be platform admin, tenant owner, finance, store clerk or reseller.');
  }
  if ((staff.role === StaffRole.STORE_CLERK) !== (staff.stores !== undefined)) {
    return invalid('A store clerk has stores, and nobody else does.');
  }
  if ((staff.role === StaffRole.RESELLER) !== (staff.resellerId !== undefined)) {
    return invalid('A reseller has a resellerId, and nobody else does.');
  }
  if (staff.role === StaffRole.PLATFORM_ADMIN) {
    return staff.tenantId === undefined ? undefined : invalid('A platform admin has no tenantId.');
  }
  return CHOSEN_ID.test(staff.tenantId ?? '')
    ? undefined
    : invalid(`This role needs a tenantId of ${CHOSEN_ID_FORM}.`);
}

function invalid(message: string): Refusal {
  return Refusal.invalid('invalid_staff', message);
}
