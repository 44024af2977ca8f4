apiVersion: apps/v1
kind: Deployment
metadata:
  name: scanvend
spec:
  template:
    spec:
      terminationGracePeriodSeconds: 60
      containers:
        - name: service
          image: scanvend-document
          env:
            - { name: FILE_STORE, value: s3 }
            # Long enough to finish a print file.
            - { name: STOP_TIMEOUT_MS, value: '55000' }
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            # Two conversions of PROGRAM_MEMORY_BYTES and two print files of PDF_MEMORY_BYTES.
            limits: { memory: 7Gi }
      volumes:
        - name: tmp
          emptyDir: { sizeLimit: 8Gi }
