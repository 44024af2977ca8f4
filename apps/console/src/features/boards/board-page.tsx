import { Alert, Card, Descriptions, Flex, Tabs } from 'antd';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import {
  COMMON_TEXT,
  Loaded,
  Nothing,
  OWNERS,
  Page,
  ProblemView,
  queries,
  type Schemas,
  Time,
  useFilters,
  useHasRole,
  useText,
} from '../../frame';
import { BoardActions } from './board-actions';
import { ConditionTag, PresenceTag } from './board-tags';
import { BOARDS_TEXT } from './boards.text';
import { OnlineLog, OpenCommands, Receipts } from './evidence';

const LIVE = { refetchInterval: 10_000 };

interface Props {
  readonly board: Schemas['BoardReply'];
}

export default function BoardPage(): ReactNode {
  const { imei = '' } = useParams();
  const text = useText(BOARDS_TEXT);
  const isOwner = useHasRole(OWNERS);
  const [{ tab }, setFilters] = useFilters('tab');
  const query = queries.useQuery('get', '/boards/{imei}', { params: { path: { imei } } }, LIVE);
  const known = query.data;
  return (
    <Page
      title={text.board(imei)}
      back={{ to: '/boards', label: text.title }}
      tags={known && <PresenceTag {...known} disabled={known.login.disabled} />}
      actions={known && isOwner && <BoardActions imei={imei} disabled={known.login.disabled} />}
    >
      <Loaded query={query}>
        {(board) => (
          <>
            <Advice board={board} />
            {!board.login.brokerUpdated && <Alert showIcon type="info" title={text.brokerBehind} />}
            <BoardFacts board={board} />
            <OpenCommands board={board} />
            <Tabs
              activeKey={tab === 'receipts' ? tab : 'log'}
              onChange={(key) => setFilters({ tab: key })}
              items={[
                { key: 'log', label: text.log, children: <OnlineLog imei={imei} /> },
                { key: 'receipts', label: text.receipts, children: <Receipts imei={imei} /> },
              ]}
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Advice({ board: { login, online, heardAt, state } }: Props): ReactNode {
  const text = useText(BOARDS_TEXT);
  const advise = (title: string): ReactNode => <Alert showIcon type="warning" title={title} />;
  if (login.disabled) return advise(text.adviceDisabled);
  if (!online) return advise(heardAt === null ? text.adviceNever : text.adviceOffline);
  return state !== null && state !== 'ready' && advise(text.adviceStopped);
}

function BoardFacts({ board }: Props): ReactNode {
  const text = { ...useText(COMMON_TEXT), ...useText(BOARDS_TEXT) };
  const isOwner = useHasRole(OWNERS);
  // The list is what knows a board's machine. The evidence stays readable without it.
  const listed = queries.useQuery('get', '/boards', { params: { query: { q: board.imei } } });
  const machine = listed.data?.items[0]?.machine;
  const nowhere = machine === null ? text.notInstalled : <Nothing />;
  return (
    <Card>
      <Flex vertical gap={16}>
        <ProblemView error={listed.error} onRetry={listed.refetch} />
        <Descriptions
          column={{ xs: 1, sm: 2, md: 2, lg: 2, xl: 4, xxl: 4 }}
          items={[
            {
              label: text.machine,
              children: machine ? (
                <Link to={`/machines/${machine.id}`}>{machine.name}</Link>
              ) : (
                nowhere
              ),
            },
            { label: text.store, children: machine?.storeName ?? <Nothing /> },
            { label: text.condition, children: <ConditionTag {...board} /> },
            { label: text.lastHeard, children: <Time at={board.heardAt} /> },
            { label: text.model, children: board.model ?? <Nothing /> },
            { label: text.firmware, children: board.firmware ?? <Nothing /> },
            { label: text.coinsOut, children: board.coinsOut ?? <Nothing /> },
            { label: text.coinsIn, children: board.coinsIn ?? <Nothing /> },
          ]}
        />
        <Flex wrap gap="4px 24px">
          <Link to={`/orders?q=${board.imei}`}>{text.orders}</Link>
          {machine && isOwner && <Link to={`/machines/${machine.id}`}>{text.moveOrSwap}</Link>}
        </Flex>
      </Flex>
    </Card>
  );
}
