import { IntegerSetting, StatefulSettings } from '#libs/runtime';

export class OrderSettings extends StatefulSettings {
  /** How long an order can be paid. At most an hour, well within the life of a prepay id. */
  @IntegerSetting('ORDER_TTL_MS', 1, 3_600_000)
  orderTtlMs = 900_000;

  @IntegerSetting('QUOTE_TTL_MS', 1, 3_600_000)
  quoteTtlMs = 900_000;
}
