apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources: [../template]
components:
  - ../../../components/database-client
nameSuffix: -print-dispatch
labels:
  - pairs: { app.kubernetes.io/name: print-dispatch }
    includeSelectors: true

patches:
  - path: deployment.yaml
