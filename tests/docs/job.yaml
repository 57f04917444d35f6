# The manifest that the examples of fit -f name.
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: vision}
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example/train:1
        resources:
          limits: {cpu: 4, aliyun.com/gpu-mem: 8}
