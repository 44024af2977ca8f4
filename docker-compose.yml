# ScanVend on one host. docs/deployment.md has the commands, and .env.example the settings.
name: scanvend

x-container: &container
  restart: unless-stopped
  logging: { driver: local }
  security_opt: ['no-new-privileges:true']

x-confined: &confined
  <<: *container
  read_only: true
  cap_drop: [ALL]

# A later file overrules an earlier one. Each service's own secrets come last.
x-settings:
  - &wiring deploy/compose/services.env
  - &settings ${SETTINGS_FILE:-.env}

x-node: &node
  <<: *confined
  image: scanvend
  # It is built here. A registry's image of that name would be a stranger's.
  pull_policy: never
  init: true
  tmpfs: ['/tmp:size=256m']

x-service: &service
  <<: *node
  # Longer than STOP_TIMEOUT_MS.
  stop_grace_period: 30s
  depends_on:
    migrate: { condition: service_completed_successfully }
    nats: { condition: service_healthy }
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:8080/readyz').then((r) => process.exit(+!r.ok))"]
    interval: 10s
    timeout: 10s
    start_period: 2m

services:
  admin:
    <<: *service
    command: node --heap-growing-percent=100 dist/services/admin/src/main.js
    env_file: [*wiring, *settings, '${SECRETS_DIR:-./deploy/secrets}/admin.env']
    secrets: [{ source: admin.creds, target: user.creds }]

  catalog:
    <<: *service
    command: node --heap-growing-percent=100 dist/services/catalog/src/main.js
    env_file: [*wiring, *settings, '${SECRETS_DIR:-./deploy/secrets}/catalog.env']
    secrets: [{ source: catalog.creds, target: user.creds }]

  device-command:
    <<: *service
    command: node --heap-growing-percent=100 dist/services/device-command/src/main.js
    env_file: [*wiring, *settings, '${SECRETS_DIR:-./deploy/secrets}/device-command.env']
    secrets: [{ source: device-command.creds, target: user.creds }]

  document:
    <<: *service
    command: node --heap-growing-percent=100 dist/services/document/src/main.js
    env_file: [*wiring, *settings, '${SECRETS_DIR:-./deploy/secrets}/document.env']
    secrets: [{ source: document.creds, target: user.creds }]
    image: scanvend-document
    build: { context: ., dockerfile: deploy/Dockerfile, target: document }
    networks: [default, files]
    # Long enough to finish a print file.
    environment: { STOP_TIMEOUT_MS: '55000' }
    stop_grace_period: 60s
    tmpfs: []
    volumes: [scratch:/tmp]
    # Bubblewrap shuts each conversion in namespaces of its own, which the default profiles forbid.
    security_opt:
      - no-new-privileges:true
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined

  gateway:
    <<: *service
    command: node --heap-growing-percent=100 dist/services/gateway/src/main.js
    env_file: [*wiring, *settings, '${SECRETS_DIR:-./deploy/secrets}/gateway.env']
    secrets: [{ source: gateway.creds, target: user.creds }]

  mqtt-bridge:
    <<: *service
    command: node --heap-growing-percent=100 dist/services/mqtt-bridge/src/main.js
    env_file: [*wiring, *settings, '${SECRETS_DIR:-./deploy/secrets}/mqtt-bridge.env']
    secrets: [{ source: mqtt-bridge.creds, target: user.creds }]
    networks: [default, boards]

  order:
    <<: *service
    command: node --heap-growing-percent=100 dist/services/order/src/main.js
    env_file: [*wiring, *settings, '${SECRETS_DIR:-./deploy/secrets}/order.env']
    secrets: [{ source: order.creds, target: user.creds }]

  payment:
    <<: *service
    command: node --heap-growing-percent=100 dist/services/payment/src/main.js
    env_file: [*wiring, *settings, '${SECRETS_DIR:-./deploy/secrets}/payment.env']
    secrets: [{ source: payment.creds, target: user.creds }]

  print-dispatch:
    <<: *service
    command: node --heap-growing-percent=100 dist/services/print-dispatch/src/main.js
    env_file: [*wiring, *settings, '${SECRETS_DIR:-./deploy/secrets}/print-dispatch.env']
    secrets: [{ source: print-dispatch.creds, target: user.creds }, system.creds]

  settlement:
    <<: *service
    command: node --heap-growing-percent=100 dist/services/settlement/src/main.js
    env_file: [*wiring, *settings, '${SECRETS_DIR:-./deploy/secrets}/settlement.env']
    secrets: [{ source: settlement.creds, target: user.creds }]

  migrate:
    <<: *node
    build: { context: ., dockerfile: deploy/Dockerfile, target: service }
    restart: 'no'
    command: scanvend migrate
    env_file: ['${SECRETS_DIR:-./deploy/secrets}/migrate.env']
    depends_on: { postgres: { condition: service_healthy } }

  # For `docker compose run --rm scanvend create-admin`, `backup` and `restore`.
  scanvend:
    <<: *node
    profiles: [tools]
    restart: 'no'
    entrypoint: scanvend
    env_file: [*wiring, *settings, '${SECRETS_DIR:-./deploy/secrets}/migrate.env']
    secrets: [{ source: cli.creds, target: user.creds }]
    depends_on: { postgres: { condition: service_healthy } }

  proxy:
    <<: *confined
    image: haproxy:3.2.27-alpine
    environment:
      CONSOLE_HOST: ${CONSOLE_HOST:?Copy .env.example to .env, and name your hosts there.}
    ports:
      - ${PUBLISH_ON:-127.0.0.1}:${HTTPS_PORT:-443}:8443
      - ${PUBLISH_ON:-127.0.0.1}:${MQTTS_PORT:-8883}:8883
    networks: [default, boards, files]
    volumes: [./deploy/compose/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro]
    secrets: [tls.crt, tls.key]
    ulimits: &many-connections { nofile: 65536 }
    healthcheck: { test: 'wget -qO- http://127.0.0.1:8404/healthz', interval: 10s }

  postgres:
    <<: *container
    image: postgres:17.10-bookworm
    command: postgres -c max_connections=200
    env_file: ['${SECRETS_DIR:-./deploy/secrets}/postgres.env']
    shm_size: 256m
    stop_grace_period: 60s
    volumes: [postgres:/var/lib/postgresql/data]
    # Over TCP, since the socket already answers while the database is being made.
    healthcheck:
      {
        test: 'pg_isready -h 127.0.0.1 -U $$POSTGRES_USER -d postgres',
        interval: 5s,
        start_period: 5m,
      }

  nats:
    <<: *confined
    image: nats:2.14.5-alpine
    command: nats-server --config /etc/nats/nats.conf
    volumes: [./deploy/compose/nats.conf:/etc/nats/nats.conf:ro, nats:/data]
    secrets: [{ source: nats-auth.conf, target: /etc/nats/nats-auth.conf }]
    healthcheck: { test: 'wget -qO- http://127.0.0.1:8222/healthz', interval: 5s, start_period: 2m }

  mosquitto:
    <<: *confined
    image: eclipse-mosquitto:2.0.22
    user: '1883:1883'
    # Mosquitto rewrites its store of logins, and a crash can leave that empty. The first store
    # admits the bridge, through which device-command restores the boards' logins.
    command:
      - sh
      - -ec
      - |
        umask 077
        [ -s /mosquitto/data/logins.json ] ||
          cat /run/secrets/dynamic-security.json > /mosquitto/data/logins.json
        exec mosquitto -c /mosquitto/config/mosquitto.conf
    networks: [boards]
    volumes:
      - ./deploy/compose/mosquitto.conf:/mosquitto/config/mosquitto.conf:ro
      - mosquitto:/mosquitto/data
    secrets: [dynamic-security.json]
    ulimits: *many-connections
    healthcheck: { test: 'nc -z 127.0.0.1 1883', interval: 30s }

  seaweedfs:
    <<: *container
    image: chrislusf/seaweedfs:4.18
    # The filer serves any file without a login, so only S3 listens beyond the container.
    command: >-
      server -filer -s3 -s3.config=/run/secrets/s3.json -s3.port=8333 -s3.port.iceberg=0
      -ip=127.0.0.1 -ip.bind=127.0.0.1 -s3.ip.bind=0.0.0.0 -master.telemetry=false
      -master.volumePreallocate=false -master.volumeSizeLimitMB=1024 -volume.max=90
    environment: { WEED_MASTER_VOLUME_GROWTH_COPY_1: '1' }
    networks: [files]
    stop_grace_period: 30s
    volumes: [files:/data]
    secrets: [s3.json]
    healthcheck:
      { test: 'wget -qO- http://127.0.0.1:8333/healthz', interval: 10s, start_period: 2m }

  # WeChat, two stores with their machines, and the demo page. See deploy/compose/sandbox.env.
  sandbox:
    <<: *node
    profiles: [sandbox]
    image: scanvend-sandbox
    build: { context: ., dockerfile: deploy/Dockerfile, target: sandbox }
    command: node dist/cli/src/deploy/sandbox/main.js
    env_file: [*settings, deploy/compose/sandbox-container.env]
    # The page has no login, so PUBLISH_ON does not apply.
    ports: ['127.0.0.1:8105:8105', '127.0.0.1:8333:8333']
    networks: [default, files]
    # The printers need ::1.
    sysctls: { net.ipv6.conf.lo.disable_ipv6: 0 }
    volumes: [sandbox:/data]
    secrets: [cli.creds, tls.crt]
    depends_on: { proxy: { condition: service_healthy }, document: { condition: service_healthy } }
    healthcheck: { test: 'test -s /data/stack.json', interval: 5s, start_period: 5m }

networks: { boards: {}, files: {} }

volumes: { postgres: {}, nats: {}, mosquitto: {}, files: {}, scratch: {}, sandbox: {} }

secrets:
  admin.creds: { file: '${SECRETS_DIR:-./deploy/secrets}/admin.creds' }
  catalog.creds: { file: '${SECRETS_DIR:-./deploy/secrets}/catalog.creds' }
  device-command.creds: { file: '${SECRETS_DIR:-./deploy/secrets}/device-command.creds' }
  document.creds: { file: '${SECRETS_DIR:-./deploy/secrets}/document.creds' }
  gateway.creds: { file: '${SECRETS_DIR:-./deploy/secrets}/gateway.creds' }
  mqtt-bridge.creds: { file: '${SECRETS_DIR:-./deploy/secrets}/mqtt-bridge.creds' }
  order.creds: { file: '${SECRETS_DIR:-./deploy/secrets}/order.creds' }
  payment.creds: { file: '${SECRETS_DIR:-./deploy/secrets}/payment.creds' }
  print-dispatch.creds: { file: '${SECRETS_DIR:-./deploy/secrets}/print-dispatch.creds' }
  settlement.creds: { file: '${SECRETS_DIR:-./deploy/secrets}/settlement.creds' }
  cli.creds: { file: '${SECRETS_DIR:-./deploy/secrets}/cli.creds' }
  system.creds: { file: '${SECRETS_DIR:-./deploy/secrets}/system.creds' }
  nats-auth.conf: { file: '${SECRETS_DIR:-./deploy/secrets}/nats-auth.conf' }
  dynamic-security.json: { file: '${SECRETS_DIR:-./deploy/secrets}/dynamic-security.json' }
  s3.json: { file: '${SECRETS_DIR:-./deploy/secrets}/s3.json' }
  tls.crt: { file: '${SECRETS_DIR:-./deploy/secrets}/tls.crt' }
  tls.key: { file: '${SECRETS_DIR:-./deploy/secrets}/tls.key' }
