# What every pod has in common: the restricted Pod Security level, a read-only root, and neither a
# token for the Kubernetes API nor variables such as NATS_PORT. Each pod has one container.
- { op: add, path: /spec/template/spec/automountServiceAccountToken, value: false }
- { op: add, path: /spec/template/spec/enableServiceLinks, value: false }
- { op: add, path: /spec/template/spec/securityContext/runAsNonRoot, value: true }
- op: add
  path: /spec/template/spec/securityContext/seccompProfile
  value: { type: RuntimeDefault }
- op: add
  path: /spec/template/spec/containers/0/securityContext
  value:
    allowPrivilegeEscalation: false
    readOnlyRootFilesystem: true
    capabilities: { drop: [ALL] }
