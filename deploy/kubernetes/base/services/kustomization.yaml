# Each folder makes one service from template/, and says only how that service differs.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - admin
  - catalog
  - device-command
  - document
  - gateway
  - mqtt-bridge
  - order
  - payment
  - print-dispatch
  - settlement
