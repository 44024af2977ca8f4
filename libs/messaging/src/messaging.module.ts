import { type DynamicModule, Module } from '@nestjs/common';
import type { ServiceName, StatefulService } from '#libs/contracts';
import { Log, openDataSource, type Schema, ServiceSettings, StatefulSettings } from '#libs/runtime';
import { Bus } from './bus.js';
import { Changes } from './changes.js';
import { Messaging1798200000000 } from './database/1798200000000-messaging.js';
import { OutboxHandover1798800000000 } from './database/1798800000000-outbox-handover.js';
import { Restores1798800000001 } from './database/1798800000001-restores.js';
import { DATA_SOURCE, Database } from './database/database.js';
import { Prune } from './database/prune.js';
import { Inbox } from './inbox/inbox.js';
import { Link } from './nats/link.js';
import { ReplicateStream } from './nats/replicate-stream.js';
import { presenceController, recordsController } from './operations/controllers.js';
import { Confirm } from './outbox/confirm.js';
import { Relay } from './outbox/relay.js';
import { SERVICE_NAME } from './service-name.js';
import { NatsTransport } from './transport.js';

/** Calls and signals, for every service. Needs `Log` and `ServiceSettings` from a global module. */
@Module({})
export class MessagingModule {
  static for(name: ServiceName): DynamicModule {
    return {
      module: MessagingModule,
      global: true,
      controllers: [presenceController(name)],
      providers: [
        { provide: SERVICE_NAME, useValue: name },
        {
          provide: Link,
          inject: [ServiceSettings, Log],
          useFactory: (settings: ServiceSettings, log: Log) =>
            new Link(
              {
                name,
                url: settings.natsUrl,
                credsFile: settings.natsCredsFile,
                streamReplicas: settings.natsStreamReplicas,
                // An agent sells on over HTTPS, whatever is wrong with its leaf node.
                needsLogin: name !== 'edge-agent',
              },
              log,
            ),
        },
        Bus,
        Changes,
        NatsTransport,
      ],
      exports: [SERVICE_NAME, Link, Bus, Changes],
    };
  }
}

/** The database with its outbox and inbox, for a service with state. Needs `StatefulSettings`. */
@Module({})
export class DatabaseModule {
  /** A service's own tables, and those that this module keeps beside them. */
  static wholeSchema({ entities, migrations }: Schema): Schema {
    return {
      entities,
      migrations: [
        Messaging1798200000000,
        OutboxHandover1798800000000,
        Restores1798800000001,
        ...migrations,
      ],
    };
  }

  static for(name: StatefulService, ownSchema: Schema): DynamicModule {
    const schema = DatabaseModule.wholeSchema(ownSchema);
    return {
      module: DatabaseModule,
      global: true,
      controllers: [recordsController(name)],
      providers: [
        {
          provide: DATA_SOURCE,
          inject: [StatefulSettings, Log],
          useFactory: (settings: StatefulSettings, log: Log) =>
            openDataSource(settings, schema, log),
        },
        Database,
        Inbox,
        Relay,
        Confirm,
        Prune,
        // Whoever may change the stream could forge any event, so one service does it for all.
        ...(name === 'order' ? [ReplicateStream] : []),
      ],
      exports: [Database, Inbox],
    };
  }
}
