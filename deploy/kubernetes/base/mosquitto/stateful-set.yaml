# Mosquitto does not cluster, and a disruption budget for one pod would only block a node's drain.
# While it restarts, boards reconnect and repeat their receipts.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: mosquitto
spec:
  replicas: 1
  serviceName: mosquitto
  selector:
    matchLabels: { app.kubernetes.io/name: mosquitto }
  template:
    metadata:
      labels: { app.kubernetes.io/name: mosquitto }
    spec:
      securityContext: { runAsUser: 1883, runAsGroup: 1883, fsGroup: 1883 }
      containers:
        - name: mosquitto
          image: eclipse-mosquitto:2.0.22
          # A crash can leave the login store empty, so this is checked at every start. The first
          # store admits the bridge, through which device-command restores the boards' logins.
          command:
            - sh
            - -ec
            - |
              umask 077
              logins=/mosquitto/data/dynamic-security.json
              [ -s "$logins" ] || cat /mosquitto/first/dynamic-security.json > "$logins"
              exec mosquitto -c /mosquitto/config/mosquitto.conf
          ports:
            - { name: mqtt, containerPort: 1883 }
            - { name: mqtts, containerPort: 8883 }
          startupProbe:
            tcpSocket: { port: mqtt }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            tcpSocket: { port: mqtt }
            periodSeconds: 30
          readinessProbe:
            tcpSocket: { port: mqtt }
            periodSeconds: 10
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 1Gi }
          volumeMounts:
            - { name: config, mountPath: /mosquitto/config, readOnly: true }
            - { name: first, mountPath: /mosquitto/first, readOnly: true }
            - { name: tls, mountPath: /mosquitto/tls, readOnly: true }
            - { name: data, mountPath: /mosquitto/data }
      volumes:
        - name: config
          configMap: { name: mosquitto }
        - name: first
          secret: { secretName: mosquitto-logins, defaultMode: 0440 }
        - name: tls
          secret: { secretName: mqtt-tls, defaultMode: 0440 }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 1Gi } }
