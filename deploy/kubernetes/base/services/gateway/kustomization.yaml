apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources: [../template]
components:
  - ../../../components/public
nameSuffix: -gateway
labels:
  - pairs: { app.kubernetes.io/name: gateway }
    includeSelectors: true

patches:
  # It has no database, so PostgreSQL's connections do not limit it.
  - target: { kind: HorizontalPodAutoscaler }
    patch: |
      - { op: replace, path: /spec/maxReplicas, value: 10 }
