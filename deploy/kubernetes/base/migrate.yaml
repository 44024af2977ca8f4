# Makes each service's role and schema, and runs the migrations. New pods stay unready until it is
# done, and the old ones serve meanwhile. A job cannot be changed, so delete it before each apply.
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  labels: { app.kubernetes.io/name: migrate }
spec:
  # Each try waits two minutes for PostgreSQL, whose image and volume may be slow to arrive.
  backoffLimit: 5
  template:
    metadata:
      labels: { app.kubernetes.io/name: migrate, scanvend/database: client }
    spec:
      restartPolicy: Never
      securityContext: { runAsUser: 1000, runAsGroup: 1000 }
      containers:
        - name: migrate
          image: scanvend
          command: [node, dist/cli/src/main.js, migrate]
          envFrom:
            - secretRef: { name: migrate }
          resources:
            requests: { cpu: 200m, memory: 256Mi }
            limits: { memory: 768Mi }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: tmp
          emptyDir: { sizeLimit: 256Mi }
