# The one file to edit. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: scanvend

images:
  - { name: scanvend, newName: registry.example.com/scanvend, newTag: 0.1.0 }
  - { name: scanvend-document, newName: registry.example.com/scanvend-document, newTag: 0.1.0 }

configMapGenerator:
  - name: settings
    behavior: merge
    literals:
      # For customers, WeChat Pay, uploads and the stores.
      - API_HOST=api.example.com
      - CONSOLE_HOST=console.example.com
      - INGRESS_CLASS=traefik
      - INGRESS_NAMESPACE=traefik
      - MONITORING_NAMESPACE=monitoring
      # Any setting of docs/settings.md can follow, and goes to every service.
      - STICKER_BASE_URL=https://www.example.com
      # - OTEL_EXPORTER_OTLP_ENDPOINT=http://otel-collector.monitoring:4318

components:
  - ../../components/postgres # or external-postgres
  - ../../components/seaweedfs # or external-s3
  - ../../components/bubblewrap # or add CONVERT_SANDBOX=none above
  - secrets

resources:
  - namespace.yaml
  - ../../base

replacements:
  - path: replacements.yaml
