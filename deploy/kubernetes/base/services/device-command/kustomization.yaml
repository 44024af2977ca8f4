apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources: [../template]
components:
  - ../../../components/database-client
nameSuffix: -device-command
labels:
  - pairs: { app.kubernetes.io/name: device-command }
    includeSelectors: true
