# Build from the repository's root:
#
#   docker build -f deploy/Dockerfile --target service -t scanvend .
#   docker build -f deploy/Dockerfile --target document -t scanvend-document .

FROM node:24.16.0-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN node cli/bootstrap.js platform web

FROM node:24.16.0-bookworm-slim AS packages
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --omit=dev --ignore-scripts

# All that a service reads. Root owns it, so a service cannot change its own code.
FROM scratch AS app
COPY --from=packages /app/node_modules /app/node_modules
COPY --from=build /app/package.json /app/package.json
COPY --from=build /app/dist /app/dist
COPY --from=build /app/apps/console/dist /app/apps/console/dist

# `document`, on the Debian release whose LibreOffice and fonts the tests use.
FROM node:24.16.0-bookworm-slim AS document
RUN apt-get update && apt-get install -y --no-install-recommends \
      libreoffice-writer-nogui libreoffice-calc-nogui libreoffice-impress-nogui \
      libreoffice-math-nogui poppler-utils poppler-data bubblewrap fontconfig \
      fonts-arphic-gbsn00lp fonts-arphic-gkai00mp fonts-arphic-uming fonts-wqy-microhei \
      fonts-crosextra-carlito fonts-crosextra-caladea fonts-liberation fonts-dejavu-core \
      fonts-symbola fonts-hanazono fonts-unifont \
    && rm -rf /var/lib/apt/lists/*
COPY --from=app /app /app
WORKDIR /app
ENV NODE_ENV=production
USER 1000:1000
CMD ["node", "--heap-growing-percent=100", "dist/services/document/src/main.js"]

# Stand-ins for WeChat, the stores and their machines. It refuses to start until the settings
# that it shares with the services change NODE_ENV.
FROM node:24.16.0-bookworm-slim AS sandbox
RUN apt-get update && apt-get install -y --no-install-recommends \
      cups-ipp-utils dbus-daemon poppler-utils poppler-data \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o 1000 -g 1000 /data
COPY --from=nats:2.14.5-alpine /usr/local/bin/nats-server /usr/local/bin/nats-server
COPY --from=app /app /app
COPY --from=build /app/apps/miniapp/dist/h5 /app/apps/miniapp/dist/h5
COPY --from=build /app/cli/src/showroom/page/assets /app/cli/src/showroom/page/assets
WORKDIR /app
ENV NODE_ENV=production
USER 1000:1000
CMD ["node", "dist/cli/src/deploy/sandbox/main.js"]

# Every other service, and the `scanvend` command. Backups need this release's PostgreSQL client.
FROM node:24.16.0-trixie-slim AS service
RUN apt-get update && apt-get install -y --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && printf '#!/bin/sh\nexec node /app/dist/cli/src/main.js "$@"\n' > /usr/local/bin/scanvend \
    && chmod 755 /usr/local/bin/scanvend
COPY --from=app /app /app
WORKDIR /app
ENV NODE_ENV=production
USER 1000:1000
CMD ["scanvend", "--help"]
