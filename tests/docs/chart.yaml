# The chart that the examples of fit -f name.
apiVersion: apps/v1
kind: Deployment
metadata: {name: embed, namespace: vision}
spec:
  replicas: 2
  selector: {matchLabels: {app: embed}}
  template:
    metadata: {labels: {app: embed}}
    spec:
      containers:
      - name: main
        image: registry.example/embed:1
        resources:
          limits: {aliyun.com/gpu-mem: 4}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: rerank, namespace: vision}
spec:
  replicas: 3
  selector: {matchLabels: {app: rerank}}
  template:
    metadata: {labels: {app: rerank}}
    spec:
      containers:
      - name: main
        image: registry.example/rerank:1
        resources:
          limits: {aliyun.com/gpu-mem: 8}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway, namespace: vision}
spec:
  selector: {matchLabels: {app: gateway}}
  template:
    metadata: {labels: {app: gateway}}
    spec:
      containers:
      - {name: main, image: registry.example/gateway:1}
