apiVersion: apps/v1
kind: Deployment
metadata:
  name: scanvend
spec:
  # The autoscaler keeps two or more replicas. A number here would overrule it at every apply.
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    spec:
      securityContext: { runAsUser: 1000, runAsGroup: 1000, fsGroup: 1000 }
      # Longer than STOP_TIMEOUT_MS.
      terminationGracePeriodSeconds: 30
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector: { matchLabels: {} }
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector: { matchLabels: {} }
      containers:
        - name: service
          image: scanvend
          command: [node, --heap-growing-percent=100, dist/services/$(SERVICE)/src/main.js]
          envFrom:
            - configMapRef: { name: settings }
            - secretRef: { name: env }
          env:
            - name: SERVICE
              valueFrom:
                fieldRef: { fieldPath: "metadata.labels['app.kubernetes.io/name']" }
          ports:
            - { name: http, containerPort: 8080 }
            - { name: metrics, containerPort: 9464 }
          # A service that waits for PostgreSQL, NATS or a migration is alive, and not ready.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          resources:
            requests: { cpu: 200m, memory: 256Mi }
            limits: { memory: 768Mi }
          volumeMounts:
            - { name: creds, mountPath: /run/secrets/nats, readOnly: true }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: creds
          secret: { secretName: creds, defaultMode: 0440 }
        - name: tmp
          emptyDir: { sizeLimit: 256Mi }
