import {
  type CreateStaffRequest,
  type Fields,
  type NameOf,
  Refusal,
  StaffRole,
} from '#libs/contracts';

export type Role = NameOf<typeof StaffRole>;

interface Scoped {
  readonly tenantId: string | null;
}

const ID = /^[\w-]{1,64}$/;
const ID_FORM = '1 to 64 letters, digits, "-" or "_"';
const NAME = /^(?=.*\S)\P{Cc}{1,100}$/u;
const TOKEN = /^[!-~]{32,256}$/;

/** What belongs to no tenant is the platform's, and out of every tenant's reach. */
export function reaches(staff: Scoped, thing: Scoped): boolean {
  return staff.tenantId === null || staff.tenantId === thing.tenantId;
}

/** The `tenantId` for a call or a query, where absent means every tenant. */
export function scopeOf(staff: Scoped): { tenantId?: string } {
  return staff.tenantId === null ? {} : { tenantId: staff.tenantId };
}

export function checkNewStaff(staff: Fields<CreateStaffRequest>): Refusal | undefined {
  if (!ID.test(staff.id)) return invalid(`id must be ${ID_FORM}.`);
  if (!NAME.test(staff.name)) return invalid('name must be one line of 1 to 100 characters.');
  if (!TOKEN.test(staff.token)) {
    return invalid('token must be 32 to 256 ASCII characters, without spaces.');
  }

  switch (staff.role) {
    case StaffRole.PLATFORM_ADMIN:
      return staff.tenantId === undefined
        ? undefined
        : invalid('A platform admin has no tenantId.');
    case StaffRole.TENANT_OWNER:
      return ID.test(staff.tenantId ?? '')
        ? undefined
        : invalid(`A tenant owner needs a tenantId of ${ID_FORM}.`);
    default:
      return invalid('role must be platform admin or tenant owner.');
  }
}

function invalid(message: string): Refusal {
  return Refusal.invalid('invalid_staff', message);
}
