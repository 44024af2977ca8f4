# One PostgreSQL in the cluster, with no standby: nothing sells while it restarts.
# For failover, use a managed one through ../external-postgres.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - stateful-set.yaml
  - network-policies.yaml
