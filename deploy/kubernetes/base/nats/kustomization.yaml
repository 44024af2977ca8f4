apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - stateful-set.yaml
  - services.yaml
  - network-policies.yaml

configMapGenerator:
  - name: nats
    files: [nats.conf]
