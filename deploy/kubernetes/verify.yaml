# Verifies the replays on the claim retake-corpus, one shard to a pod. Each run
# writes to a folder of its own on the claim retake-reports, named after the Job.
apiVersion: batch/v1
kind: Job
metadata:
  generateName: retake-verify-
  labels: {app.kubernetes.io/name: retake}
spec:
  completionMode: Indexed
  completions: 8  # Keep SHARDS, below, the same.
  parallelism: 8
  activeDeadlineSeconds: 7200
  ttlSecondsAfterFinished: 86400
  # A shard that fails does not stop the others. A lost pod is tried again, but
  # a replay that fails would only fail again.
  backoffLimitPerIndex: 2
  podFailurePolicy:
    rules:
      - action: Ignore
        onPodConditions: [{type: DisruptionTarget, status: "True"}]
      - action: FailIndex
        onExitCodes: {containerName: verify, operator: In, values: [1, 2]}
  template:
    metadata:
      labels: {app.kubernetes.io/name: retake}
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: verify
          image: retake:0.1.0
          workingDir: /reports
          command:
            - sh
            - -ec
            - |
              mkdir -p "$RUN/shards"
              exec retake-replay verify "$CORPUS" --shard "$JOB_COMPLETION_INDEX/$SHARDS" --jobs "$CORES" \
                --json-file "$RUN/shards/shard-$JOB_COMPLETION_INDEX.json"
          env:
            - {name: SHARDS, value: "8"}
            - {name: CORPUS, value: /corpus}
            - name: CORES
              valueFrom: {resourceFieldRef: {resource: limits.cpu}}
            - name: RUN
              valueFrom: {fieldRef: {fieldPath: "metadata.labels['batch.kubernetes.io/job-name']"}}
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {cpu: "2", memory: 10Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: corpus, mountPath: /corpus, readOnly: true}
            - {name: reports, mountPath: /reports}
            - {name: scratch, mountPath: /tmp}
      volumes:
        - {name: corpus, persistentVolumeClaim: {claimName: retake-corpus, readOnly: true}}
        - {name: reports, persistentVolumeClaim: {claimName: retake-reports}}
        - {name: scratch, emptyDir: {}}
