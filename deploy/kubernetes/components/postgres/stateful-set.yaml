apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: postgres
spec:
  replicas: 1
  serviceName: postgres
  selector:
    matchLabels: { app.kubernetes.io/name: postgres }
  template:
    metadata:
      labels: { app.kubernetes.io/name: postgres }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      terminationGracePeriodSeconds: 120
      containers:
        - name: postgres
          image: postgres:17.10-bookworm
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          # The services' autoscaler says where the number of connections comes from.
          args: [-c, max_connections=700, -c, shared_buffers=1GB]
          envFrom:
            - secretRef: { name: postgres }
          env:
            # A volume's own root is not empty, and belongs to root.
            - { name: PGDATA, value: /var/lib/postgresql/data/pgdata }
          ports:
            - { name: postgres, containerPort: 5432 }
          # There is no liveness probe, since a restart would only begin a recovery again.
          readinessProbe:
            exec:
              command: [sh, -c, 'pg_isready --host=127.0.0.1 --username="$POSTGRES_USER"']
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: { cpu: '1', memory: 4Gi }
            limits: { memory: 6Gi }
          volumeMounts:
            - { name: data, mountPath: /var/lib/postgresql/data }
            - { name: socket, mountPath: /var/run/postgresql }
            - { name: shared-memory, mountPath: /dev/shm }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: socket
          emptyDir: {}
        - name: shared-memory
          emptyDir: { medium: Memory, sizeLimit: 512Mi }
        - name: tmp
          emptyDir: {}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 50Gi } }
---
apiVersion: v1
kind: Service
metadata:
  name: postgres
spec:
  selector: { app.kubernetes.io/name: postgres }
  ports:
    - { name: postgres, port: 5432, targetPort: postgres }
