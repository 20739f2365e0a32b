# Merges the reports of the verify Job that RUN names. Fails if a replay did, or
# if a shard left no report.
apiVersion: batch/v1
kind: Job
metadata:
  generateName: retake-merge-
  labels: {app.kubernetes.io/name: retake}
spec:
  backoffLimit: 0
  activeDeadlineSeconds: 900
  ttlSecondsAfterFinished: 86400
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
        - name: merge
          image: retake:0.1.0
          workingDir: /reports
          command:
            - sh
            - -ec
            - |
              cd "${RUN:?must name a verify Job}"
              exec retake-replay merge shards --jobs 1 --junit junit.xml --html report.html --json-file report.json
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {cpu: "1", memory: 6Gi}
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
