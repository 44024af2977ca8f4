# In place of ../postgres. Set POSTGRES_CIDR to the addresses of the server, and make the secrets
# with `--database-url`. The server must allow 700 connections.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - network-policy.yaml

replacements:
  - source: { kind: ConfigMap, name: settings, fieldPath: data.POSTGRES_CIDR }
    targets:
      - select: { kind: NetworkPolicy, name: to-postgres }
        fieldPaths: [spec.egress.0.to.0.ipBlock.cidr]
