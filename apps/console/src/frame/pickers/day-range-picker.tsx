import { DatePicker } from 'antd';
import dayjs, { type Dayjs } from 'dayjs';
import type { ReactNode } from 'react';
import { beijingDay, DAY_FORMAT } from '../format/time';
import { bilingual } from '../words/bilingual';
import { useText } from '../words/language';

const MAX_DAYS = 366;

const TEXT = bilingual(
  {
    today: '今天',
    yesterday: '昨天',
    week: '近 7 天',
    thirty: '近 30 天',
    month: '本月',
    lastMonth: '上月',
  },
  {
    today: 'Today',
    yesterday: 'Yesterday',
    week: 'Last 7 days',
    thirty: 'Last 30 days',
    month: 'This month',
    lastMonth: 'Last month',
  },
);

/** Beijing days as YYYY-MM-DD, both included. */
interface DayRange {
  readonly from?: string;
  readonly until?: string;
}

interface Props {
  readonly value?: DayRange;
  readonly onChange?: (range: DayRange) => void;
  readonly allowClear?: boolean;
}

export function DayRangePicker({ value = {}, onChange, allowClear = true }: Props): ReactNode {
  const text = useText(TEXT);
  const today = dayjs(beijingDay());
  const daysAgo = (days: number): Dayjs => today.subtract(days, 'day');
  const lastMonth = today.subtract(1, 'month');
  const dayOf = (day?: string): Dayjs | null => (day && dayjs(day).isValid() ? dayjs(day) : null);
  return (
    <DatePicker.RangePicker
      allowClear={allowClear}
      classNames={{ popup: { root: 'day-range-popup' } }}
      value={[dayOf(value.from), dayOf(value.until)]}
      maxDate={today}
      disabledDate={(day, { from }) =>
        from !== undefined && Math.abs(day.diff(from, 'day')) >= MAX_DAYS
      }
      presets={[
        { label: text.today, value: [today, today] },
        { label: text.yesterday, value: [daysAgo(1), daysAgo(1)] },
        { label: text.week, value: [daysAgo(6), today] },
        { label: text.thirty, value: [daysAgo(29), today] },
        { label: text.month, value: [today.startOf('month'), today] },
        { label: text.lastMonth, value: [lastMonth.startOf('month'), lastMonth.endOf('month')] },
      ]}
      onChange={(days) =>
        onChange?.({ from: days?.[0]?.format(DAY_FORMAT), until: days?.[1]?.format(DAY_FORMAT) })
      }
    />
  );
}
