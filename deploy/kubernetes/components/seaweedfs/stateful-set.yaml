apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: seaweedfs
spec:
  replicas: 1
  serviceName: seaweedfs
  selector:
    matchLabels: { app.kubernetes.io/name: seaweedfs }
  template:
    metadata:
      labels: { app.kubernetes.io/name: seaweedfs }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: seaweedfs
          image: chrislusf/seaweedfs:4.18
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          command:
            - weed
            - -logtostderr
            - server
            - -dir=/data
            - -filer
            - -s3
            - -s3.config=/etc/seaweedfs/s3.json
            - -s3.port=8333
            - -s3.port.iceberg=0
            # The filer serves any file without a login, so only S3 listens beyond the pod.
            - -ip=127.0.0.1
            - -ip.bind=127.0.0.1
            - -s3.ip.bind=0.0.0.0
            - -master.telemetry=false
            - -master.volumeSizeLimitMB=1024
            - -volume.max=90
          env:
            - { name: WEED_MASTER_VOLUME_GROWTH_COPY_1, value: '1' }
          ports:
            - { name: s3, containerPort: 8333 }
          startupProbe:
            httpGet: { path: /healthz, port: s3 }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /healthz, port: s3 }
            periodSeconds: 30
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /healthz, port: s3 }
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: { cpu: 200m, memory: 512Mi }
            limits: { memory: 2Gi }
          volumeMounts:
            - { name: identities, mountPath: /etc/seaweedfs, readOnly: true }
            - { name: data, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: identities
          secret: { secretName: seaweedfs, defaultMode: 0440 }
        - name: tmp
          emptyDir: {}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 100Gi } }
---
apiVersion: v1
kind: Service
metadata:
  name: seaweedfs
spec:
  selector: { app.kubernetes.io/name: seaweedfs }
  ports:
    - { name: s3, port: 8333, targetPort: s3 }
