apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: nats
spec:
  replicas: 3
  serviceName: nats-routes
  # No node is healthy until two have met.
  podManagementPolicy: Parallel
  selector:
    matchLabels: { app.kubernetes.io/name: nats }
  template:
    metadata:
      labels: { app.kubernetes.io/name: nats }
    spec:
      securityContext: { runAsUser: 1000, runAsGroup: 1000, fsGroup: 1000 }
      # Longer than lame_duck_duration.
      terminationGracePeriodSeconds: 60
      # Two on one machine would take the majority down with it, so this needs three machines.
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: { app.kubernetes.io/name: nats }
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: nats }
      containers:
        - name: nats
          image: nats:2.14.5-alpine
          command: [nats-server, --config, /etc/nats/nats.conf]
          envFrom:
            - secretRef: { name: nats-env }
          env:
            - name: POD_NAME
              valueFrom: { fieldRef: { fieldPath: metadata.name } }
            # nats.conf cannot put a variable into a string, but it parses a variable's value.
            - name: ROUTES
              value: >-
                ["nats://route:$(NATS_ROUTE_PASSWORD)@nats-0.nats-routes:6222",
                "nats://route:$(NATS_ROUTE_PASSWORD)@nats-1.nats-routes:6222",
                "nats://route:$(NATS_ROUTE_PASSWORD)@nats-2.nats-routes:6222"]
            - { name: GOMEMLIMIT, value: 1600MiB }
          ports:
            - { name: client, containerPort: 4222 }
            - { name: routes, containerPort: 6222 }
            - { name: websocket, containerPort: 8080 }
            - { name: monitor, containerPort: 8222 }
          # Only this probe waits for the streams to catch up, which paces a rolling restart.
          startupProbe:
            httpGet: { path: /healthz, port: monitor }
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 180
          livenessProbe:
            httpGet: { path: '/healthz?js-enabled-only=true', port: monitor }
            periodSeconds: 30
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: '/healthz?js-server-only=true', port: monitor }
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            preStop:
              exec:
                command: [nats-server, --signal, ldm=/tmp/nats.pid]
          resources:
            requests: { cpu: 250m, memory: 512Mi }
            limits: { memory: 2Gi }
          volumeMounts:
            - { name: config, mountPath: /etc/nats, readOnly: true }
            - { name: data, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: config
          projected:
            defaultMode: 0440
            sources:
              - configMap: { name: nats }
              - secret: { name: nats-auth }
        - name: tmp
          emptyDir: { sizeLimit: 16Mi }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 20Gi } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: nats
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: nats }
