# A place to run the scanvend command, for create-admin, backup and restore. It holds the database
# superuser's password, so it has no pod until someone scales it up.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: toolbox
spec:
  replicas: 0
  strategy: { type: Recreate }
  selector:
    matchLabels: { app.kubernetes.io/name: toolbox }
  template:
    metadata:
      labels: { app.kubernetes.io/name: toolbox, scanvend/database: client }
    spec:
      securityContext: { runAsUser: 1000, runAsGroup: 1000, fsGroup: 1000 }
      terminationGracePeriodSeconds: 1
      containers:
        - name: toolbox
          image: scanvend
          command: [sleep, infinity]
          envFrom:
            - configMapRef: { name: settings }
            - secretRef: { name: migrate }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
          volumeMounts:
            - { name: creds, mountPath: /run/secrets/nats, readOnly: true }
            - { name: tmp, mountPath: /tmp }
            - { name: backups, mountPath: /backups }
      volumes:
        - name: creds
          secret: { secretName: creds-cli, defaultMode: 0440 }
        - name: tmp
          emptyDir: { sizeLimit: 256Mi }
        - name: backups
          persistentVolumeClaim: { claimName: backups }
---
# Room for a backup on its way out of the cluster, or back in. It is no place to keep them.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: backups
spec:
  accessModes: [ReadWriteOnce]
  resources: { requests: { storage: 50Gi } }
