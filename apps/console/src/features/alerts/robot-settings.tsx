import { useQuery } from '@tanstack/react-query';
import { Alert, Button, Card, Flex, Form, Input, Steps, Tag, Typography } from 'antd';
import type { ReactNode } from 'react';
import {
  dataOf,
  DialogButton,
  Facts,
  HighRiskDialog,
  Loaded,
  Nothing,
  type Schemas,
  Time,
  useAction,
  useOptionalTenantId,
  useText,
} from '../../frame';
import { REFRESH_MS } from './parts';
import { type RobotApi, robotApiOf } from './robot-api';
import { ROBOT_PROBLEMS, ROBOT_TEXT } from './robot.text';

type Robot = Schemas['AlertRobotReply'];

const COLOURS: Record<Robot['state'], string> = {
  unavailable: 'default',
  absent: 'default',
  active: 'green',
  retrying: 'orange',
  stopped: 'red',
};

export function RobotSettings(): ReactNode {
  const text = useText(ROBOT_TEXT);
  const tenantId = useOptionalTenantId();
  const routes = robotApiOf(tenantId);
  const query = useQuery({
    queryKey: ['alert-robot', tenantId],
    queryFn: () => dataOf(routes.show()),
    refetchInterval: REFRESH_MS,
  });
  const state = query.data?.state;
  return (
    <Card
      title={tenantId === null ? text.platformTitle : text.tenantTitle}
      extra={state && <Tag color={COLOURS[state]}>{text.states[state]}</Tag>}
      style={{ maxWidth: 760 }}
    >
      <Flex vertical gap={16}>
        <Typography.Text type="secondary">
          {text.about} {tenantId === null && text.aboutPlatform}
        </Typography.Text>
        <Loaded query={query}>{(robot) => <RobotView robot={robot} routes={routes} />}</Loaded>
      </Flex>
    </Card>
  );
}

function RobotView({ robot, routes }: { robot: Robot; routes: RobotApi }): ReactNode {
  const text = useText(ROBOT_TEXT);
  const problems = useText(ROBOT_PROBLEMS);
  const test = useAction(() => dataOf(routes.test()), text.tested);
  const { state, setAt, lastSuccessAt, lastError } = robot;

  if (state === 'unavailable') return <Alert type="info" showIcon title={text.unavailable} />;
  if (state === 'absent') {
    return (
      <Flex vertical gap={8} align="start">
        <Steps
          size="small"
          orientation="vertical"
          items={text.steps.map((title) => ({ title, status: 'process' }))}
        />
        <DialogButton type="primary" dialog={<SetDialog title={text.set} routes={routes} />}>
          {text.set}
        </DialogButton>
      </Flex>
    );
  }
  const failure = lastError && (
    <span>
      <Time at={lastError.at} /> {problems[`robot_${lastError.code}`]}{' '}
      <Typography.Text type="secondary" lang="en">
        ({lastError.detail})
      </Typography.Text>
    </span>
  );
  return (
    <>
      {state === 'stopped' && <Alert type="error" showIcon title={text.stopped} />}
      <Facts
        facts={[
          { label: text.setAt, children: <Time at={setAt} /> },
          { label: text.lastSuccess, children: <Time at={lastSuccessAt} /> },
          { label: text.lastError, children: failure ?? <Nothing /> },
        ]}
      />
      <Flex wrap gap={8}>
        <Button type="primary" loading={test.isPending} onClick={() => test.run()}>
          {text.test}
        </Button>
        <DialogButton dialog={<SetDialog title={text.replace} routes={routes} />}>
          {text.replace}
        </DialogButton>
        <DialogButton
          danger
          dialog={
            <HighRiskDialog
              title={text.remove}
              description={text.removeEffect}
              send={routes.remove}
            />
          }
        >
          {text.remove}
        </DialogButton>
      </Flex>
    </>
  );
}

function SetDialog({ title, routes }: { title: string; routes: RobotApi }): ReactNode {
  const text = useText(ROBOT_TEXT);
  return (
    <HighRiskDialog
      title={title}
      send={routes.set}
      renderEffect={() => <div>{text.setEffect}</div>}
    >
      <Form.Item
        name="webhook"
        label={text.webhook}
        extra={text.webhookHint}
        rules={[{ required: true, whitespace: true, message: text.webhookMissing }]}
      >
        <Input maxLength={500} autoComplete="off" spellCheck={false} />
      </Form.Item>
    </HighRiskDialog>
  );
}
