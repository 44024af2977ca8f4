apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources: [../template]
components:
  - ../../../components/database-client
nameSuffix: -document
labels:
  - pairs: { app.kubernetes.io/name: document }
    includeSelectors: true

patches:
  - path: deployment.yaml
