# For a service with a database. The network policies let pods with this label reach PostgreSQL.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

labels:
  - pairs: { scanvend/database: client }
    includeTemplates: true
