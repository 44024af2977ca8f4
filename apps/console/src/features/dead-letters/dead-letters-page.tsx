import { useQuery } from '@tanstack/react-query';
import { Alert, Button, Flex, Typography } from 'antd';
import type { ReactNode } from 'react';
import {
  COMMON_TEXT,
  type Confirmed,
  dataOf,
  DialogButton,
  EmptyCard,
  Facts,
  HighRiskDialog,
  Loaded,
  Page,
  PlainTable,
  platformApi,
  type Schemas,
  Time,
  useText,
} from '../../frame';
import { DEAD_LETTERS_TEXT, SERVICE_TEXT } from './dead-letters.text';

type Letter = Schemas['DeadLetterReply'];

export default function DeadLettersPage(): ReactNode {
  const text = { ...useText(COMMON_TEXT), ...useText(DEAD_LETTERS_TEXT) };
  const services = useText(SERVICE_TEXT);
  const named = (list: Letter['service'][]): string[] => list.map((service) => services[service]);
  const letters = useQuery({
    queryKey: ['dead-letters'],
    queryFn: () => dataOf(platformApi.GET('/dead-letters')),
  });
  const refresh = (
    <Button loading={letters.isFetching} onClick={() => void letters.refetch()}>
      {text.refresh}
    </Button>
  );

  return (
    <Page title={text.title} description={text.description} actions={refresh}>
      <Loaded query={letters}>
        {({ items, unavailable, truncated }) => (
          <>
            {unavailable.length > 0 && (
              <Alert type="warning" showIcon title={text.unavailable(named(unavailable))} />
            )}
            {truncated.length > 0 && (
              <Alert type="info" showIcon title={text.truncated(named(truncated))} />
            )}
            {items.length > 0 ? (
              <Letters letters={items} />
            ) : (
              <EmptyCard>{unavailable.length > 0 ? text.noneHeard : text.none}</EmptyCard>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Letters({ letters }: { letters: Letter[] }): ReactNode {
  const text = { ...useText(COMMON_TEXT), ...useText(DEAD_LETTERS_TEXT) };
  const services = useText(SERVICE_TEXT);
  return (
    <PlainTable
      dataSource={letters}
      rowKey={({ service, eventId }) => `${service}/${eventId}`}
      columns={[
        { title: text.failedAt, render: (_, { failedAt }) => <Time at={failedAt} /> },
        { title: text.service, render: (_, { service }) => services[service] },
        { title: text.event, render: (_, letter) => <Event letter={letter} /> },
        { title: text.error, dataIndex: 'error', className: 'prose' },
        { title: text.attempts, dataIndex: 'attempts', align: 'right' },
        {
          title: text.actions,
          render: (_, letter) => (
            <DialogButton dialog={<ReplayDialog letter={letter} />}>{text.replay}</DialogButton>
          ),
        },
      ]}
    />
  );
}

function Event({ letter }: { letter: Letter }): ReactNode {
  return (
    <Flex vertical>
      {letter.subject}
      <Typography.Text type="secondary" className="figure">
        {letter.eventId}
      </Typography.Text>
    </Flex>
  );
}

function ReplayDialog({ letter }: { letter: Letter }): ReactNode {
  const text = useText(DEAD_LETTERS_TEXT);
  const services = useText(SERVICE_TEXT);
  const path = { service: letter.service, eventId: letter.eventId };
  return (
    <HighRiskDialog
      title={text.replay}
      description={text.replayDescription}
      success={text.replayed}
      evidence="optional"
      send={(body: Confirmed) =>
        platformApi.POST('/dead-letters/{service}/{eventId}/replay', { params: { path }, body })
      }
      renderEffect={() => (
        <Facts
          bordered
          facts={[
            { label: text.service, children: services[letter.service] },
            { label: text.event, children: <Event letter={letter} /> },
          ]}
        />
      )}
    />
  );
}
