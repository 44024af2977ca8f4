import { Descriptions, type DescriptionsProps } from 'antd';
import type { ReactNode } from 'react';

type Fact = NonNullable<DescriptionsProps['items']>[number];

interface Props {
  /** `false` stands for one that does not apply. */
  readonly facts: (Fact | false)[];
  readonly bordered?: boolean;
}

/** Labelled values, one on each line. */
export function Facts({ facts, bordered }: Props): ReactNode {
  const items = facts.filter((fact) => fact !== false);
  return <Descriptions size="small" column={1} bordered={bordered} items={items} />;
}
