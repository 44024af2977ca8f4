# All but the namespace, the secrets, PostgreSQL and the S3 store, which an overlay adds.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - services
  - nats
  - mosquitto
  - migrate.yaml
  - toolbox.yaml
  - ingress.yaml
  - network-policies.yaml

patches:
  - { path: restricted.yaml, target: { kind: Deployment|StatefulSet|Job } }

# Every service gets these, and an overlay adds to them. See docs/settings.md.
configMapGenerator:
  - name: settings
    literals:
      - NODE_ENV=production
      - HOST=0.0.0.0
      - PORT=8080
      - METRICS_PORT=9464
      - TRUSTED_PROXIES=1
      - NATS_URL=nats://nats:4222
      - NATS_CREDS_FILE=/run/secrets/nats/user.creds
      - NATS_STREAM_REPLICAS=3
      - DATABASE_MIGRATIONS=await
      - DATABASE_POOL_SIZE=10
