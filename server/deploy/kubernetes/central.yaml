# An ordinary server with a disk that lasts. The fleet publishes its replays here, and this one
# verifies them, and keeps the leaderboards, the bans and the list of servers.
apiVersion: v1
kind: Service
metadata:
  name: tutti-central
spec:
  selector: {app: tutti-central}
  ports:
    - {name: http, port: 27116}
---
# The fleet's front door: games ask here for its servers, and for the room that a code stands for.
apiVersion: v1
kind: Service
metadata:
  name: tutti-door
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local # Limits and bans need the players' own addresses.
  selector: {app: tutti-central}
  ports:
    - {name: game-tcp, port: 27115, protocol: TCP}
    - {name: game-udp, port: 27115, protocol: UDP}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: tutti-central
spec:
  serviceName: tutti-central
  replicas: 1 # Its database has one owner.
  selector:
    matchLabels: {app: tutti-central}
  template:
    metadata:
      labels: {app: tutti-central}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch # Else each start would open up its key's mode.
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: tutti-server
          image: registry.example/tutti-server:0.1.0
          env:
            - {name: TUTTI_TICK_THREADS, value: "1"}
            - {name: TUTTI_LOG_FORMAT, value: json}
            # The name or address of the Service tutti-door.
            - {name: TUTTI_PUBLIC_ADDRESS, value: play.example}
            - name: TUTTI_TRUSTED_KEYS
              valueFrom:
                secretKeyRef: {name: tutti-keys, key: signing.public}
          ports:
            - {name: http, containerPort: 27116}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
          readinessProbe:
            httpGet: {path: /readyz, port: http}
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 2Gi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/tutti}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}
